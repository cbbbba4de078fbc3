#include "cli/reports/cause_keys.h"

#include <fmt/format.h>

#include "runner/records/refused_input.h"

namespace specgate::inline cli {
namespace {

// What a framework does for every operation: check the label, parse the body, log the client in.
bool is_about_whole_message(const ViolationId& id) {
    return id.keyword == "media-type" || id.keyword == "syntax" ||
           id.keyword.ends_with("-credentials");
}

// What the violations have in common, in whichever operation, if they show a habit of the whole
// service: how it refuses, labels its answers, or reads a parameter. Empty for any other.
std::string habit_behind(const Result& result, const Violation& violation) {
    const ViolationId& id = violation.id;
    const bool is_refusal = id.status / 100 == 4;
    const std::string rule_and_place = rule_name_of(id) + " " + id.place;
    switch (id.rule) {
        case Rule::undocumented_status:
            if (has_refused_input(result)) {
                return result.note;
            }
            return is_refusal ? text_of(id) + (result.expects_refusal ? " invalid" : " valid") : "";
        case Rule::media_type: return violation.message;
        case Rule::body: return is_refusal ? rule_and_place : "";
        case Rule::accepted:
            if (is_about_whole_message(id)) {
                return rule_name_of(id);
            }
            return id.place.starts_with("query ") || id.place.starts_with("header ")
                       ? rule_and_place
                       : "";
        default: return "";
    }
}

}  // namespace

// One keyword of a shared schema is one cause, in whichever operation and at whichever depth. So
// is a write that does not last, whichever properties show it.
std::string cause_key(const Result& result, const Violation& violation) {
    const std::string id = text_of(violation.id);
    if (result.operation.empty() && result.case_name.empty()) {
        return fmt::format("{} {}", result.id, id);
    }
    if (is_of_whole_service(result, violation)) {
        return fmt::format("{} {}", result.source, habit_behind(result, violation));
    }
    const Cause cause = cause_of(violation.id.rule);
    if (cause == Cause::write) {
        return fmt::format("{} {} {}", result.source, result.operation, rule_name_of(violation.id));
    }
    if (cause == Cause::place || violation.position.line == 0) {
        return fmt::format("{} {} {}", result.source, result.operation, id);
    }
    return fmt::format("{} {} {}", rule_name_of(violation.id), to_string(violation.position),
                       id.substr(id.find_last_of(" /") + 1));
}

bool is_of_whole_service(const Result& result, const Violation& violation) {
    return !result.case_name.empty() && !habit_behind(result, violation).empty();
}

bool is_accepted_input(const Violation& violation) {
    return violation.id.rule == Rule::accepted && !is_about_whole_message(violation.id);
}

}  // namespace specgate::inline cli
