#include "loosening/settings/commands/actions.h"

#include <algorithm>

#include <fmt/core.h>

#include "assertions/model/words.h"
#include "loosening/settings/commands/job_settings.h"
#include "loosening/settings/commands/script_runs.h"
#include "loosening/settings/rules/file_roles.h"
#include "specs/documents/document.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

Variables inputs_of(Node step) {
    Variables inputs;
    for (const auto& [name, value] :
         step["with"].is_object() ? step["with"].members() : Node().members()) {
        inputs[name] = flat_text_of(value);
    }
    return inputs;
}

std::string gate_command_for(const Variables& inputs) {
    std::string command = "specgate gate";
    for (const auto& [name, value] : inputs) {
        if (!value.empty()) {
            command += fmt::format(" --{}={}", name, shell_quote(value));
        }
    }
    return command;
}

// Empty unless the action only wraps a command.
std::string command_behind(const std::string& action, Variables inputs) {
    if (has_word(action, {"specgate"})) {
        return gate_command_for(inputs);
    }
    if (action.ends_with("/cargo")) {
        return fmt::format("cargo {} {}", inputs["command"], inputs["args"]);
    }
    if (has_word(action, {"gradle"})) {
        return "gradle " + inputs["arguments"];
    }
    return inputs["command"] + inputs["run"] + inputs["script"];
}

bool is_asked_to_test(const Variables& inputs) {
    return std::ranges::any_of(inputs, [](const auto& input) {
        return has_word(input.first, {"test", "tests"}) && input.second == "true";
    });
}

}  // namespace

void add_action_runs(Node step, TestRun place, std::vector<TestRun>& runs) {
    const std::string action = split(flat_text_of(step["uses"]), '@')[0];
    const Variables inputs = inputs_of(step);
    place.position = step["uses"].position();
    place.spelling = "uses";
    if (has_word(action, {"retry", "wretry"})) {
        place.settings.push_back(
            setting_around(SettingEffect::retries, "1", place.position, action));
    }
    if (action.starts_with("./.github/workflows/") && has_word(action, {"specgate"})) {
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

}  // namespace specgate::inline loosening
