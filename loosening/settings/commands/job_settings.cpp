// The keys of a CI job or step that decide whether it runs, and whether its failure counts.
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
#include "loosening/settings/rules/rule.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr const char* not_for_pull_requests = "not for pull requests";

Setting condition_at(const Position& position, const std::string& key, const std::string& text) {
    return {
        .effect = SettingEffect::condition, .value = text, .position = position, .spelling = key};
}

// Whether a condition fails for some or all pull requests. One on the matrix or on earlier steps
// does not.
bool leaves_out_pull_requests(const std::string& condition) {
    static const Pattern never(R"((?i)^\W*(false|0)\W*$|&&\s*false|false\s*&&)");
    static const Pattern elsewhere(
        R"(event_name\s*(!=\s*.pull_request|==\s*.(push|schedule|release|workflow_dispatch))|)"
        R"(github\.ref(_name)?\s*==|startsWith\(github\.ref,|)"
        R"(CI_COMMIT_(BRANCH|REF_NAME)\s*==|CI_COMMIT_TAG$|PIPELINE_SOURCE\s*==\s*.(schedule|web))");
    static const Pattern welcome(
        R"(==\s*.(pull_request|merge_request_event)|CI_MERGE_REQUEST_I?ID|head\.repo)");
    static const Pattern by_choice(R"(\.labels|head_ref|\.title|(vars|inputs|env)\.)");
    return never.matches(condition) || by_choice.matches(condition) ||
           (elsewhere.matches(condition) && !welcome.matches(condition));
}

bool is_withheld_by_rules(Node rules) {
    for (const Node& rule : rules.items()) {
        const std::string condition = flat_text_of(rule["if"]);
        const bool is_refusal = is_listed(flat_text_of(rule["when"]), "never manual");
        const bool names_requests = contains(lowercase(condition), "merge_request");
        if (is_refusal && !rule["changes"] &&
            (condition.empty() || (names_requests && !contains(condition, "&&")))) {
            return true;
        }
        if (!is_refusal && !leaves_out_pull_requests(condition)) {
            return false;
        }
    }
    return true;
}

bool is_withheld(const std::string& key, Node value) {
    const std::string text = flat_text_of(value);
    if (key == "rules" && value.is_list()) {
        return is_withheld_by_rules(value);
    }
    if (key == "only") {
        return !has_word(text, "requests branches changes variables");
    }
    return ((key == "if" || key == "condition") && leaves_out_pull_requests(text)) ||
           (key == "when" && is_listed(text, "manual never")) ||
           (key == "except" && contains(text, "merge_requests")) ||
           (key == "enabled" && is_switched_off(text));
}

// Almost any condition, such as one on the author, counts for a job that runs specgate.
void add_gate_condition(Node condition, const std::string& key, Settings& settings) {
    static const Pattern harmless(
        R"(^\W*(always|cancelled|success)\(\)\W*$|^\W*github\.event_name == .pull_request.\W*$)");
    const std::string text = flat_text_of(condition);
    if (condition && !harmless.matches(text)) {
        settings.push_back(condition_at(condition.position(), key, text));
        settings.back().tool = "specgate";
    }
}

// GitLab's retries for a broken runner, as `when: runner_system_failure`, do not rerun a failure.
std::string retries_in(Node retry) {
    const std::string reasons = flat_text_of(retry["when"]);
    const bool spares_tests =
        !reasons.empty() && !contains(reasons, "script_failure") && !contains(reasons, "always");
    return spares_tests ? "0" : flat_text_of(retry.is_object() ? retry["max"] : retry);
}

// `continue-on-error: ${{ matrix.experimental }}` does not count, as other jobs still must pass.
bool allows_failure(const std::string& key, const std::string& text) {
    if (key == "rules") {
        return contains(text, "allow_failure true");
    }
    return has_word(key, "error failure fail") && !is_switched_off(text) &&
           !contains(text, "matrix.");
}

}  // namespace

void add_job_setting(const std::string& key, Node value, Settings& settings) {
    if (!value ||
        !is_listed(key,
                   "continue-on-error continueOnError allow_failure soft_fail retry "
                   "retryCountOnTaskFailure default rules only except if condition when enabled")) {
        return;
    }
    if (key == "default") {
        add_job_setting("retry", value["retry"], settings);
    } else if (key.starts_with("retry")) {
        settings.push_back(retries_at(value.position(), key, retries_in(value)));
    } else if (is_withheld(key, value)) {
        settings.push_back(condition_at(value.position(), key, not_for_pull_requests));
    } else if (key == "if") {
        add_gate_condition(value, key, settings);
    } else if (allows_failure(key, flat_text_of(value))) {
        settings.push_back(ignored_failure_at(value.position(), key));
    }
}

Settings settings_of_triggers(Node workflow) {
    const Node triggers = workflow["on"];
    const std::string text = flat_text_of(triggers);
    const Node push = triggers["push"];
    const bool runs_on_any_push =
        has_word(text, "push") && (!push["tags"] || push["branches-ignore"]) &&
        (!push["branches"] || contains(flat_text_of(push["branches"]), "**"));
    if (triggers && !contains(text, "pull_request") && !contains(text, "workflow_call") &&
        !runs_on_any_push) {
        return {condition_at(triggers.position(), "on", not_for_pull_requests)};
    }
    Settings settings;
    add_gate_condition(triggers["pull_request"]["paths"], "paths", settings);
    for (const auto& [key, path] : children_of(triggers["pull_request"]["paths-ignore"])) {
        const std::string pattern = flat_text_of(path);
        if (has_word(pattern, "test tests spec src specgate") ||
            pattern.find_first_not_of("*/") == std::string::npos) {
            settings.push_back(condition_at(path.position(), pattern, pattern));
        }
    }
    return settings;
}

}  // namespace specgate::inline loosening
