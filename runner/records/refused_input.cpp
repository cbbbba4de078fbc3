#include "runner/records/refused_input.h"

#include <set>

#include <fmt/format.h>

namespace specgate::inline runner {
namespace {

constexpr std::string_view refused_input_opening = "no operation accepts the value that is sent ";

}  // namespace

std::string refused_input_note(const std::string& input) {
    return fmt::format("{0}for {1}; give the API in specgate.yaml values: {{{1}: VALUE}}",
                       refused_input_opening, input);
}

bool has_refused_input(const Result& result) {
    return result.note.starts_with(refused_input_opening);
}

void fail_once_for_each_input(std::vector<Result>& results) {
    std::set<std::string> failed;
    for (Result& result : results) {
        if (result.status == Status::failed && has_refused_input(result) &&
            !failed.insert(result.note).second) {
            result.status = Status::skipped;
        }
    }
}

void restore_failure(Result& result) {
    if (result.status == Status::skipped && !result.violations.empty() &&
        has_refused_input(result)) {
        result.status = Status::failed;
    }
}

}  // namespace specgate::inline runner
