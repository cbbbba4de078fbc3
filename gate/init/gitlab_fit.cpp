// Works out which of the project's jobs GitLab would run for a branch, and for its merge request.
#include "gate/init/gitlab_fit.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/init/gitlab_condition.h"
#include "gate/init/gitlab_files.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

constexpr const char* sample_branch = "feature/change";

// One pipeline for a change: what its `rules` see, and the words of `only` that select it.
struct PipelineKind {
    PipelineVariables variables;
    std::vector<std::string> refs;
};

PipelineKind kind_of_pipeline(const GitlabFiles& files, PipelineKind kind) {
    kind.variables.insert({{"CI_DEFAULT_BRANCH", "main"},
                           {"CI_COMMIT_REF_NAME", sample_branch},
                           {"CI_COMMIT_REF_PROTECTED", "false"},
                           {"CI_OPEN_MERGE_REQUESTS", "group/project!1"}});
    for (const auto& [name, value] : files.setting("variables").members()) {
        kind.variables.emplace(name, (value.is_object() ? value["value"] : value).text());
    }
    return kind;
}

PipelineKind branch_kind(const GitlabFiles& files) {
    return kind_of_pipeline(files,
                            {{{"CI_PIPELINE_SOURCE", "push"}, {"CI_COMMIT_BRANCH", sample_branch}},
                             {"branches", "pushes"}});
}

PipelineKind merge_request_kind(const GitlabFiles& files) {
    return kind_of_pipeline(files, {{{"CI_PIPELINE_SOURCE", "merge_request_event"},
                                     {"CI_MERGE_REQUEST_ID", "1"},
                                     {"CI_MERGE_REQUEST_IID", "1"},
                                     {"CI_MERGE_REQUEST_EVENT_TYPE", "detached"},
                                     {"CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", sample_branch},
                                     {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "main"}},
                                    {"merge_requests"}});
}

// Lists may nest, and `!reference [.job, rules]` is read as a list of two texts.
void add_rules(Node node, const GitlabFiles& files, int depth, std::vector<Node>& rules) {
    if (node.is_object() || depth == 0) {
        rules.push_back(node);
        return;
    }
    const std::vector<Node> items = node.items();
    if (items.size() == 2 && items[0].is_text()) {
        add_rules(files.key_of(items[0].text(), items[1].text()), files, depth - 1, rules);
        return;
    }
    for (const Node& item : items) {
        add_rules(item, files, depth - 1, rules);
    }
}

// The first rule that applies decides. One that asks for `changes` may apply, so it is taken to.
bool rules_admit(Node list, const GitlabFiles& files, const PipelineKind& kind) {
    constexpr int max_depth = 10;  // As GitLab has it.
    std::vector<Node> rules;
    add_rules(list, files, max_depth, rules);
    for (const Node& rule : rules) {
        if (!rule["if"] || gitlab_condition_holds(rule["if"].text(), kind.variables)) {
            const bool refuses = rule["when"].text() == "never";
            if (!refuses || !rule["changes"]) {
                return !refuses;
            }
        }
    }
    return false;
}

// `policy` is a job's `only` or `except`.
Node refs_of_policy(Node policy) {
    return policy.is_object() ? policy["refs"] : policy;
}

bool names_kind(Node refs, const PipelineKind& kind) {
    return std::ranges::any_of(items_or_itself(refs), [&](const Node& ref) {
        const std::string name = ref.text();
        return name.starts_with('/')
                   ? gitlab_condition_holds("$CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH =~ " + name,
                                            kind.variables)
                   : std::ranges::count(kind.refs, name) > 0;
    });
}

// `has_workflow` lifts the default `only: [branches, tags]` from the jobs that say nothing.
struct PipelineScene {
    PipelineKind kind;
    bool has_workflow = false;
};

bool job_runs(const std::string& job, const GitlabFiles& files, const PipelineScene& scene) {
    if (const Node rules = files.key_of(job, "rules")) {
        return rules_admit(rules, files, scene.kind);
    }
    const Node only = files.key_of(job, "only");
    const bool is_branch = scene.kind.variables.contains("CI_COMMIT_BRANCH");
    const bool is_chosen = refs_of_policy(only) ? names_kind(refs_of_policy(only), scene.kind)
                                                : is_branch || (scene.has_workflow && !only);
    return is_chosen && !names_kind(refs_of_policy(files.key_of(job, "except")), scene.kind);
}

std::vector<std::string> jobs_in(const GitlabFiles& files, const PipelineScene& scene) {
    const Node workflow = files.key_of("workflow", "rules");
    std::vector<std::string> jobs = files.jobs();
    std::erase_if(jobs, [&](const std::string& job) {
        return (workflow && !rules_admit(workflow, files, scene.kind)) ||
               !job_runs(job, files, scene);
    });
    return jobs;
}

std::string stage_in(const GitlabFiles& files) {
    std::vector<std::string> stages = files.setting("stages").texts();
    std::erase_if(stages, [](const std::string& stage) { return stage.starts_with('.'); });
    return stages.empty() || std::ranges::count(stages, "test") > 0 ? "test" : stages.front();
}

void keep_to_branches(const std::string& reason, GitlabFit& fit) {
    fit.place = GitlabPlace::branch_pipeline;
    fit.steps.push_back(fmt::format(
        "The job runs in branch pipelines, since {}.\nThere it compares every change with the "
        "default branch. To have it compare with a merge request's target, run all your jobs in "
        "merge request pipelines, delete {}, and run `specgate init --ci gitlab` again.",
        reason, gitlab_job_path));
}

GitlabFit fit_among(const GitlabFiles& files) {
    GitlabFit fit{.stage = stage_in(files)};
    const Node workflow = files.key_of("workflow", "rules");
    const bool has_workflow = static_cast<bool>(workflow);
    const PipelineKind request = merge_request_kind(files);
    if (workflow && !rules_admit(workflow, files, request)) {
        keep_to_branches("your `workflow` rules allow no merge request pipeline", fit);
        return fit;
    }
    const std::vector<std::string> joining = jobs_in(files, {request, true});
    std::vector<std::string> displaced = jobs_in(files, {branch_kind(files), has_workflow});
    std::erase_if(displaced,
                  [&](const std::string& job) { return std::ranges::count(joining, job) > 0; });
    if (displaced.empty()) {
        fit.place = workflow ? GitlabPlace::own_merge_request_pipeline : fit.place;
    } else if (jobs_in(files, {request, has_workflow}).empty()) {
        keep_to_branches("a merge request pipeline would lack " + join(displaced, ", "), fit);
    } else {
        fit.place = GitlabPlace::own_merge_request_pipeline;
        fit.steps.push_back("Your merge request pipelines lack " + join(displaced, ", ") +
                            ". A job gates a merge only if it runs there.");
    }
    return fit;
}

std::string ask_to_check(const std::string& reason) {
    return reason +
           "\nCheck that a merge request's pipeline has both the gate and your other jobs: "
           "only that pipeline gates the merge.";
}

}  // namespace

GitlabFit fit_into_gitlab(const Survey& survey) {
    try {
        const GitlabFiles files(survey);
        GitlabFit fit = fit_among(files);
        if (files.includes_foreign_files()) {
            fit.steps.push_back(
                ask_to_check("Your pipeline includes files from elsewhere, which were not read."));
        }
        return fit;
    } catch (const Error& error) {
        return {.steps = {ask_to_check(
                    fmt::format("Your pipeline was not understood: {}", error.what()))}};
    }
}

}  // namespace specgate::inline gate::setup
