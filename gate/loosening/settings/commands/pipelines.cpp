#include "gate/loosening/settings/commands/pipelines.h"

#include "gate/loosening/model/words.h"
#include "gate/loosening/settings/commands/job_settings.h"
#include "gate/loosening/settings/commands/script_runs.h"
#include "specs/documents/document.h"
#include "support/text.h"

namespace specgate {
namespace {

bool holds_commands(const std::string& key) {
    return is_one_of(key, {"run", "script", "command", "commands", "bash", "pwsh", "cmd", "cmds",
                           "test_script", "after_script", "after_success"});
}

void add_variables(Node map, Variables& variables) {
    for (const auto& [name, value] : map.is_object() ? map.members() : Node().members()) {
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
    std::vector<std::string> lines;
    for (const Node& item : commands.items()) {
        lines.emplace_back(trim(script_in(item)));
    }
    return join(lines, "\n");
}

class PipelineWalker {
public:
    PipelineWalker(Node root, std::vector<TestRun>& runs)
        : root_(root), is_gitlab_(contains(root.position().file, "gitlab")), runs_(runs) {}

    void walk() {
        const bool is_own_config = root_.position().file.ends_with("specgate.yaml");
        const TestRun place{.settings = settings_of_triggers(root_), .is_in_ci = !is_own_config};
        visit(is_own_config ? root_["suites"] : root_, place,
              {.stops_on_error = !is_own_config, .fails_pipes = is_gitlab_});
    }

private:
    // GitLab's job with the templates that it extends: the nearest first.
    std::vector<Node> layers_of(Node job) const {
        constexpr size_t max_layers = 32;
        std::vector<Node> layers{job};
        for (size_t at = 0; at < layers.size() && at < max_layers; ++at) {
            const Node parents = layers[at]["extends"];
            for (const Node& name : parents.is_list() ? parents.items() : std::vector{parents}) {
                if (name.is_text() && root_[name.text()].is_object()) {
                    layers.push_back(root_[name.text()]);
                }
            }
        }
        return layers;
    }

    // A workflow or action of the repository's own may hold the tests.
    void add_use(Node step, TestRun place) {
        const std::string used = script_in(step["uses"]);
        place.position = step["uses"].position();
        place.spelling = "uses";
        if (contains(lowercase(used), "specgate")) {
            place.tool = "specgate";
            Variables inputs;
            add_variables(step["with"], inputs);
            if (const Node only_installs = step["with"]["install-only"]) {
                inputs["install-only"] = flat_text_of(only_installs);
            }
            for (const auto& [name, value] : inputs) {
                place.arguments.push_back(
                    contains(name, "arg")
                        ? value
                        : std::string("--").append(name).append("=").append(shell_quote(value)));
            }
            place.arguments = split_arguments(join(place.arguments, " "));
        } else if (used.starts_with("./") || contains(used, "/workflows/")) {
            place.task = "uses " + used.substr(used.rfind('/') + 1);
        } else if (has_word(used, {"retry", "wretry"})) {
            place.settings.push_back(setting_around(Effect::retries, "1", place.position, used));
            visit(step["with"], place, {.stops_on_error = true});
            return;
        } else {
            return;
        }
        runs_.push_back(std::move(place));
    }

    void add_includes(Node included, TestRun place) {
        if (contains(lowercase(flat_text_of(included)), "specgate")) {
            place.tool = place.spelling = "specgate";
            place.position = included.position();
            runs_.push_back(std::move(place));
        }
    }

    void visit_member(const std::string& key, Node member, TestRun place, ShellMode mode) {
        if (holds_commands(key) && !member.is_object()) {
            place.position = member.position();
            if (key.starts_with("after_")) {
                place.settings.push_back(
                    setting_around(Effect::ignores_failure, "", place.position, key));
            }
            add_script_runs(script_in(member), place, mode, runs_);
        } else if (key == "include" && is_gitlab_) {
            add_includes(member, place);
        } else if (!key.starts_with('.') && !is_one_of(key, {"env", "variables", "strategy"})) {
            const bool is_job = place.scope.empty() && !is_one_of(key, {"jobs", "stages"});
            place.scope = is_job ? key : place.scope;
            visit(member, place, mode);
        }
    }

    void visit_object(Node node, TestRun place, ShellMode mode) {
        std::map<std::string, Node> members;
        for (const Node& layer : layers_of(node)) {
            for (const auto& [key, member] : layer.members()) {
                members.emplace(key, member);
            }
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
            add_use(node, place);
            members.erase(has_word(script_in(node["uses"]), {"retry", "wretry"}) ? "with" : "uses");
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
    bool is_gitlab_;
    std::vector<TestRun>& runs_;
};

}  // namespace

void add_pipeline_runs(const std::string& path, const std::string& text,
                       std::vector<TestRun>& runs) {
    const Document document(path, text);
    PipelineWalker(document.root(), runs).walk();
}

}  // namespace specgate
