#include "specs/diff/ledger.h"

#include <fmt/format.h>

#include "specs/diff/rules.h"

namespace specgate::inline specs {

SpecChange& Ledger::add(std::string_view rule, const std::string& message, const Places& places) {
    const ChangeRule& row = rule_named(rule);
    const bool is_webhook = kind_ == Kind::webhook;
    context_.diff.changes.push_back(
        {.rule = std::string(rule),
         .operation = operation_,
         .message = message,
         .old_position = places.before,
         .new_position = places.after,
         .breaking = is_webhook ? row.breaks_receivers : row.breaks_callers,
         .loosens_tests = row.loosens_tests && !is_webhook,
         .summary = message});
    return context_.diff.changes.back();
}

void Ledger::add_if_toggled(const std::string& stem, Versions<bool> is_set,
                            const std::string& subject, const std::string& adjective,
                            const Places& places) {
    if (is_set.before != is_set.after) {
        add(stem + (is_set.after ? "-added" : "-removed"),
            fmt::format("{}{}is {} {}", subject, subject.empty() ? "" : " ",
                        is_set.after ? "now" : "no longer", adjective),
            places);
    }
}

void Ledger::add_if_pending_toggled(const std::string& owner, const Versions<Pending>& marks,
                                    const std::string& subject, const Places& places) {
    const auto& [before, after] = marks;
    add_if_toggled(
        owner + "-pending", {static_cast<bool>(before), static_cast<bool>(after)}, subject,
        after ? "pending: " + after.reason : "pending",
        {before ? before.position : places.before, after ? after.position : places.after});
    if (after && !before) {
        context_.diff.changes.back().pending_reason = after.reason;
    }
}

void Ledger::add_rename(const std::string& before, const std::string& after) {
    if (before != after) {
        context_.diff.renames.emplace(operation_, Rename{before, after});
    }
}

std::string remark_on(const Pending& pending) {
    return pending ? "; it is pending: " + pending.reason : "";
}

}  // namespace specgate::inline specs
