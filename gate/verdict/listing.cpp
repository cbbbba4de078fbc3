#include "gate/verdict/listing.h"

#include <algorithm>

#include "support/text.h"
#include "support/words.h"

namespace specgate::inline gate {
namespace {

constexpr const char* case_dropped = "case-dropped";

size_t count_shared_words(const std::string& text, const SpecChange& change) {
    const std::vector<std::string> known = split_words(change.message + " " + change.rule);
    return static_cast<size_t>(std::ranges::count_if(
        split_words(text),
        [&](const std::string& word) { return std::ranges::count(known, word) > 0; }));
}

// Of the operation's changes that loosen the tests: the one on that line of the old spec, and
// among equals the one that has most to do with `text`. Null if there is none.
SpecChange* find_cause(const std::string& operation, const Position& line, const std::string& text,
                       std::vector<SpecChange>& changes) {
    const auto fit = [&](const SpecChange& change) {
        return std::pair(change.old_position == line, count_shared_words(text, change));
    };
    SpecChange* best = nullptr;
    for (SpecChange& change : changes) {
        if (change.operation == operation && change.loosens_tests && change.rule != case_dropped &&
            (best == nullptr || fit(change) > fit(*best))) {
            best = &change;
        }
    }
    return best;
}

void explain_excused(Finding& finding, std::vector<SpecChange>& changes) {
    const Result& result = finding.result;
    std::vector<std::string> causes;
    for (const Violation& violation : result.violations) {
        SpecChange* cause =
            find_cause(result.operation, violation.position, text_of(violation.id), changes);
        if (cause != nullptr && std::ranges::count(cause->excused_checks, result.id) == 0) {
            cause->excused_checks.push_back(result.id);
            causes.push_back(cause->message);
        }
    }
    finding.reason = causes.empty() ? "passes because the spec changed, and not the service"
                                    : "passes because of the spec: " + join(causes, "; ");
}

// The entry with the same rule and operation, which is added if there is none.
SpecChange& entry_for(SpecChange change, std::vector<SpecChange>& changes) {
    const auto known = std::ranges::find_if(changes, [&](const SpecChange& other) {
        return other.rule == change.rule && other.operation == change.operation;
    });
    return known != changes.end() ? *known : changes.emplace_back(std::move(change));
}

SpecChange& change_behind(const Result& dropped, const std::string& operation_at_head,
                          std::vector<SpecChange>& changes) {
    if (operation_at_head.empty()) {
        return entry_for(operation_removed(dropped.operation, {}), changes);
    }
    if (SpecChange* cause = find_cause(operation_at_head, {}, dropped.case_name, changes)) {
        return *cause;
    }
    return entry_for({.rule = case_dropped,
                      .operation = operation_at_head,
                      .message = "yields fewer cases",
                      .loosens_tests = true},
                     changes);
}

}  // namespace

void list_dropped_checks(const std::vector<DroppedCheck>& dropped,
                         std::vector<SpecChange>& changes) {
    for (const auto& [result, operation_at_head] : dropped) {
        change_behind(result, operation_at_head, changes).dropped_checks.push_back(result.id);
    }
}

void explain_excused_checks(std::vector<Finding>& findings, std::vector<SpecChange>& changes) {
    for (Finding& finding : findings) {
        if (finding.bucket == Bucket::excused) {
            explain_excused(finding, changes);
        }
    }
}

}  // namespace specgate::inline gate
