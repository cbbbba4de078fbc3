// Finds the test runs in a CI file, or in the suites of specgate.yaml.
#include <algorithm>

#include <fmt/format.h>

#include "assertions/model/change.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

Variables inputs_of(Node step) {
    Variables inputs;
    for (const auto& [name, value] : children_of(step["with"])) {
        inputs[name] = flat_text_of(value);
    }
    return inputs;
}

// The command that an action runs, where its inputs tell. Empty otherwise.
std::string command_behind(const std::string& action, Variables inputs) {
    if (has_word(action, "specgate")) {
        std::string command = "specgate gate";
        for (const auto& [name, value] : inputs) {
            command += value.empty() ? "" : fmt::format(" --{}={}", name, shell_quote(value));
        }
        return command;
    }
    if (action.ends_with("/cargo")) {
        return fmt::format("cargo {} {}", inputs["command"], inputs["args"]);
    }
    if (has_word(action, "gradle")) {
        return "gradle " + inputs["arguments"];
    }
    return inputs["command"] + inputs["run"] + inputs["script"];
}

bool is_asked_to_test(const Variables& inputs) {
    return std::ranges::any_of(inputs, [](const auto& input) {
        return has_word(input.first, "test tests") && input.second == "true";
    });
}

// For a GitHub step or job that `uses` an action or a workflow.
void add_action_runs(Node step, TestRun place, TestRuns& runs) {
    const std::string action = split(flat_text_of(step["uses"]), '@')[0];
    const Variables inputs = inputs_of(step);
    place.position = step["uses"].position();
    place.spelling = "uses";
    if (has_word(action, "retry wretry")) {
        place.settings.push_back(retries_at(place.position, action));
    }
    if (action.starts_with("./.github/workflows/") && has_word(action, "specgate")) {
        place.included_file = action.substr(2);
    }
    const std::string command = command_behind(action, inputs);
    if (!command.empty()) {
        add_script_runs(command, place, {.stops_on_error = true}, runs);
    } else if (action.starts_with("./") || contains(action, "/workflows/") ||
               is_asked_to_test(inputs)) {
        place.task = is_asked_to_test(inputs) ? "uses tests" : "uses " + file_name_of(action);
        runs.push_back(std::move(place));
    }
}

constexpr std::string_view command_keys =
    "run script command commands bash pwsh cmd cmds test_script after_script after_success";

void add_variables(Node map, Variables& variables) {
    for (const auto& [name, value] : children_of(map)) {
        if (value.is_text()) {
            variables[name] = value.text();
        }
    }
}

// The lines of a list are one script, since they share a shell.
std::string script_in(Node commands) {
    if (!commands.is_list()) {
        return commands.is_text() ? commands.text() : "";
    }
    const auto line_in = [](Node item) { return std::string(trim(script_in(item))); };
    return join(transformed(commands.items(), line_in), "\n");
}

std::vector<Node> one_or_many(Node node) {
    return node.is_list() ? node.items() : std::vector{node};
}

// Empty unless an entry of GitLab's `include` names a file whose own runs are read.
std::string file_included_by(Node entry) {
    std::string path = flat_text_of(entry.is_object() ? entry["local"] : entry);
    path.erase(0, path.find_first_not_of('/'));
    return is_pipeline_file(path) && !contains(path, "://") ? path : "";
}

class PipelineWalker {
public:
    PipelineWalker(Node root, const std::string& text, TestRuns& runs)
        : root_(root),
          lines_(split(text, '\n')),
          is_gitlab_(contains(root.position().file, "gitlab")),
          runs_(runs) {}

    void walk() {
        const bool is_own_config = root_.position().file.ends_with("specgate.yaml");
        const TestRun place{.settings = settings_of_triggers(root_), .is_in_ci = !is_own_config};
        visit(is_own_config ? root_["suites"] : root_, place,
              {.stops_on_error = !is_own_config, .fails_pipes = is_gitlab_});
    }

private:
    // GitLab's job with the templates that it extends: the nearest first. Only a job can extend.
    std::vector<Node> layers_of(Node node, const std::string& scope) const {
        constexpr size_t max_layers = 32;
        const Node job = root_[scope];
        std::vector<Node> layers{node};
        if (!job || &job.value() != &node.value()) {
            return layers;
        }
        for (size_t at = 0; at < layers.size() && at < max_layers; ++at) {
            for (const Node& name : one_or_many(layers[at]["extends"])) {
                if (name.is_text() && root_[name.text()].is_object()) {
                    layers.push_back(root_[name.text()]);
                }
            }
        }
        return layers;
    }

    // An included template stands for its job `specgate`, whose keys this file may override.
    void add_includes(Node included, TestRun place) {
        const Node overrides = root_["specgate"].is_object() ? root_["specgate"] : Node();
        if (overrides["script"] && !contains(flat_text_of(overrides["script"]), "specgate")) {
            return;
        }
        for (const auto& [key, member] : overrides.members()) {
            add_job_setting(key, member, place.settings);
        }
        place.tool = place.spelling = "specgate";
        place.task = "gate";
        for (const Node& entry : one_or_many(included)) {
            if (contains(lowercase(flat_text_of(entry)), "specgate")) {
                place.position = entry.position();
                place.included_file = file_included_by(entry);
                runs_.push_back(place);
            }
        }
    }

    // Where the first command is. That of a list, or of a `run: |` block, is below the key.
    Position start_of(Node commands) const {
        if (commands.is_list() && !commands.items().empty()) {
            return start_of(commands.items()[0]);
        }
        static const Pattern opens_block(R"([|>][-+]?\s*$)");
        Position start = commands.position();
        const auto index = static_cast<size_t>(start.line - 1);
        start.line += index < lines_.size() && opens_block.matches(lines_[index]) ? 1 : 0;
        return start;
    }

    void visit_member(const std::string& key, Node member, TestRun place, ShellMode mode) {
        if (is_listed(key, command_keys) && !member.is_object()) {
            place.position = start_of(member);
            if (key.starts_with("after_")) {
                place.settings.push_back(ignored_failure_at(member.position(), key));
            }
            add_script_runs(script_in(member), place, mode, runs_);
        } else if (key == "include" && is_gitlab_) {
            add_includes(member, place);
        } else if (!key.starts_with('.') && !is_listed(key, "env variables strategy")) {
            const bool is_job = place.scope.empty() && !is_listed(key, "jobs stages");
            place.scope = is_job ? key : place.scope;
            visit(member, place, mode);
        }
    }

    void visit_object(Node node, TestRun place, ShellMode mode) {
        std::map<std::string, Node> members;
        for (const Node& layer : layers_of(node, place.scope)) {
            std::ranges::copy(layer.members(), std::inserter(members, members.end()));
        }
        add_variables(members["env"], place.variables);
        add_variables(members["variables"], place.variables);
        const Node shell = node["shell"] ? node["shell"] : node["defaults"]["run"]["shell"];
        mode.fails_pipes = mode.fails_pipes || script_in(shell) == "bash" ||
                           contains(script_in(shell), "pipefail");
        if (place.scope.empty() && !place.is_in_ci) {
            place.scope = "suite " + script_in(node["name"]);
        }
        for (const auto& [key, member] : members) {
            add_job_setting(key, member, place.settings);
        }
        if (node["uses"]) {
            add_action_runs(node, place, runs_);
            return;
        }
        for (const auto& [key, member] : members) {
            visit_member(key, member, place, mode);
        }
    }

    void visit(Node node, const TestRun& place, ShellMode mode) {
        if (node.is_object()) {
            visit_object(node, place, mode);
        }
        for (const Node& item : node.is_list() ? node.items() : Node().items()) {
            visit(item, place, mode);
        }
    }

    Node root_;
    std::vector<std::string> lines_;
    bool is_gitlab_;
    TestRuns& runs_;
};

}  // namespace

void add_pipeline_runs(const std::string& path, const std::string& text, TestRuns& runs) {
    const Document document(path, text);
    PipelineWalker(document.root(), text, runs).walk();
}

bool is_pipeline_file(const std::string& path) {
    static const Pattern name(
        R"(^\.(github/(workflows|actions)|gitea/workflows|gitlab|circleci|buildkite)/.*\.ya?ml$|)"
        R"((^|/)([^/]*gitlab-ci[^/]*|\.travis|\.drone|\.?appveyor|(azure|bitbucket)-pipelines[^/]*)\.ya?ml$)");
    return name.matches(path) || path == "specgate.yaml";
}

}  // namespace specgate::inline loosening
