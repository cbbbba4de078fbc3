#include "specs/diff/spec_diff.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

namespace specgate {
namespace {

void compare_statuses(const Operation& before, const Operation& after,
                      std::vector<SpecChange>& changes) {
    for (const Response& response : after.responses) {
        if (!documents(before, response.status)) {
            changes.push_back({.rule = "status-added",
                               .operation = name_of(after),
                               .message = "may now answer " + response.status,
                               .new_position = response.position,
                               .loosens_tests = true});
        }
    }
    for (const Response& response : before.responses) {
        if (!documents(after, response.status)) {
            changes.push_back({.rule = "status-removed",
                               .operation = name_of(after),
                               .message = "no longer answers " + response.status,
                               .new_position = response.position,
                               .breaking = response.status.starts_with('2')});
        }
    }
}

void compare_latency(const Operation& before, const Operation& after,
                     std::vector<SpecChange>& changes) {
    const auto limit = [](const Operation& operation) {
        return operation.latency ? fmt::format("{}", operation.latency->milliseconds) : "none";
    };
    if (limit(before) == limit(after)) {
        return;
    }
    const bool is_raised = !after.latency || (before.latency && after.latency->milliseconds >
                                                                    before.latency->milliseconds);
    changes.push_back(
        {.rule = is_raised ? "latency-raised" : "latency-lowered",
         .operation = name_of(after),
         .message = fmt::format("x-max-latency-ms goes from {} to {}", limit(before), limit(after)),
         .new_position = (after.latency ? after.latency : before.latency)->position,
         .loosens_tests = is_raised});
}

}  // namespace

SpecDiff diff_specs(const Api& before, const Api& after) {
    std::multimap<std::string, const Operation*> unmatched;
    for (const Operation& operation : before.operations) {
        unmatched.emplace(shape_of(name_of(operation)), &operation);
    }
    SpecDiff diff;
    std::vector<SpecChange>& changes = diff.changes;
    for (const Operation& operation : after.operations) {
        const auto [earlier, none] = unmatched.equal_range(shape_of(name_of(operation)));
        if (earlier == none) {
            changes.push_back(
                {"operation-added", name_of(operation), "is added", {}, operation.position});
            continue;
        }
        compare_statuses(*earlier->second, operation, changes);
        compare_latency(*earlier->second, operation, changes);
        diff.earlier_operations[name_of(operation)] = earlier->second;
        unmatched.erase(earlier);
    }
    for (const auto& [shape, operation] : unmatched) {
        changes.push_back(operation_removed(name_of(*operation), operation->position));
    }
    return diff;
}

}  // namespace specgate
