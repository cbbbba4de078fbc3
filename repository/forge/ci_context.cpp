#include "repository/forge/ci_context.h"

#include <cstdlib>
#include <filesystem>

#include "repository/forge/variables.h"
#include "specs/documents/document.h"
#include "support/files.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

int number_in(const std::string& text) {
    return static_cast<int>(std::strtol(text.c_str(), nullptr, 10));
}

void read_github_event(Node event, CiContext& context) {
    if (const Node group = event["merge_group"]) {
        context.queued_pull_request = pull_request_of_queue_branch(group["head_ref"].text());
        context.queue_base = group["base_sha"].text();
        context.target_branch = branch_in(group["base_ref"].text());
    }
    const Node pull_request = event["pull_request"];
    if (!pull_request.is_object()) {
        return;
    }
    context.pull_request =
        number_in((pull_request["number"] ? pull_request : event)["number"].text());
    context.head_commit = pull_request["head"]["sha"].text();
    if (context.target_branch.empty()) {
        context.target_branch = pull_request["base"]["ref"].text();
    }
    if (event["action"].text() == "labeled") {
        context.new_label = event["label"]["name"].text();
        context.labeller = event["sender"]["login"].text();
        context.labelled_at = pull_request["updated_at"].text();
    }
}

CiContext read_github() {
    CiContext context{.platform = Platform::github,
                      .repository = job_variable("GITHUB_REPOSITORY"),
                      .api_url = job_variable("GITHUB_API_URL"),
                      .token = first_job_variable({"SPECGATE_TOKEN", "GITHUB_TOKEN", "GH_TOKEN"}),
                      .target_branch = job_variable("GITHUB_BASE_REF")};
    // A container that was given the variables may lack the file.
    const std::string event_path = job_variable("GITHUB_EVENT_PATH");
    if (std::filesystem::exists(event_path)) {
        read_github_event(Document(event_path, read_file(event_path)).root(), context);
    }
    constexpr std::string_view pull_refs = "refs/pull/";
    const std::string ref = job_variable("GITHUB_REF");
    if (context.pull_request == 0 && ref.starts_with(pull_refs)) {
        context.pull_request = number_in(ref.substr(pull_refs.size()));
    }
    return context;
}

// A branch's pipeline names the branch's open merge requests, as in "shop/orders!7,shop/api!9".
void read_gitlab_branch(CiContext& context) {
    const std::vector<std::string> parts = split(job_variable("CI_OPEN_MERGE_REQUESTS"), '!');
    const std::string branch = job_variable("CI_COMMIT_BRANCH");
    if (parts.size() == 2 && !branch.empty() && branch != job_variable("CI_DEFAULT_BRANCH")) {
        context.repository = parts[0];
        context.pull_request = number_in(parts[1]);
    }
}

CiContext read_gitlab() {
    CiContext context{
        .platform = Platform::gitlab,
        .repository = first_job_variable({"CI_MERGE_REQUEST_PROJECT_ID", "CI_PROJECT_ID"}),
        .api_url = job_variable("CI_API_V4_URL"),
        .token = first_job_variable({"SPECGATE_TOKEN", "GITLAB_TOKEN"}),
        .pull_request = number_in(job_variable("CI_MERGE_REQUEST_IID")),
        .target_branch = job_variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")};
    if (context.pull_request == 0) {
        read_gitlab_branch(context);
    }
    if (context.pull_request != 0) {
        // The first is set only where the job runs on a merge.
        context.head_commit =
            first_job_variable({"CI_MERGE_REQUEST_SOURCE_BRANCH_SHA", "CI_COMMIT_SHA"});
    }
    return context;
}

}  // namespace

CiContext read_ci_context() {
    if (job_variable("GITHUB_ACTIONS") == "true") {
        return read_github();
    }
    return job_variable("GITLAB_CI") == "true" ? read_gitlab() : CiContext();
}

std::string branch_in(const std::string& ref) {
    constexpr std::string_view heads = "refs/heads/";
    return ref.starts_with(heads) ? ref.substr(heads.size()) : ref;
}

int pull_request_of_queue_branch(const std::string& branch) {
    constexpr std::string_view sign = "/pr-";
    const size_t at = branch.rfind(sign);
    return at == std::string::npos ? 0 : number_in(branch.substr(at + sign.size()));
}

std::string name_of(Platform platform) {
    return platform == Platform::gitlab ? "GitLab" : "GitHub";
}

std::string token_variable_of(Platform platform) {
    return platform == Platform::gitlab ? "GITLAB_TOKEN" : "GITHUB_TOKEN";
}

}  // namespace specgate::inline repository
