#include "gate/verdict/habits.h"

#include <algorithm>
#include <map>

namespace specgate::inline gate {
namespace {

// A case's name without the input that it is about: "wrong type" for "body.size of wrong type".
std::string_view sort_of_case(std::string_view name) {
    const bool names_input_last = name.starts_with("with ") || name.starts_with("without ");
    if (names_input_last && name != "without credentials") {
        return name.substr(0, name.find(' '));
    }
    const size_t last_gap = name.rfind(' ');
    const bool is_one_word = last_gap == std::string_view::npos || last_gap == 0;
    return is_one_word ? name : name.substr(name.rfind(' ', last_gap - 1) + 1);
}

bool is_about_the_answer(Rule rule) {
    return rule == Rule::undocumented_status || rule == Rule::media_type || rule == Rule::header ||
           rule == Rule::body;
}

bool had_occasion(const Result& earlier, const Violation& violation, const Result& check) {
    if (earlier.source != check.source || earlier.case_name.empty() ||
        earlier.expects_refusal != check.expects_refusal) {
        return false;
    }
    return is_about_the_answer(violation.id.rule)
               ? earlier.response_status == violation.id.status
               : earlier.status != Status::skipped &&
                     sort_of_case(earlier.case_name) == sort_of_case(check.case_name);
}

// Each operation has inputs of its own, and may accept them with a status of its own.
bool is_same_deviation(const ViolationId& one, const ViolationId& other) {
    return one.rule == Rule::accepted ? other.rule == one.rule && other.keyword == one.keyword
                                      : other == one;
}

}  // namespace

bool is_habit(const Violation& violation, const Result& check, const RunRecord& base) {
    const auto is_same = [&](const Violation& other) {
        return is_same_deviation(violation.id, other.id);
    };
    std::map<std::string_view, bool> deviates;  // By operation.
    for (const Result& earlier : base.results) {
        if (had_occasion(earlier, violation, check)) {
            deviates[earlier.operation] |= std::ranges::any_of(earlier.violations, is_same);
        }
    }
    const auto count =
        std::ranges::count_if(deviates, [](const auto& entry) { return entry.second; });
    return count * 2 > std::ssize(deviates);
}

}  // namespace specgate::inline gate
