#include "runner/records/unproven_causes.h"

#include <algorithm>
#include <map>
#include <set>

#include "runner/records/held_back.h"
#include "runner/records/hindrance.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

using Hindrances = std::map<std::string, Hindrance>;  // By operation.

Hindrances diagnose_source(const RunRecord& record, const std::string& source,
                           const std::vector<HeldOperation>& held_back) {
    ChecksByOperation checks;
    for (const Result& result : record.results) {
        if (!result.operation.empty() && result.source == source) {
            checks[result.operation].push_back(&result);
        }
    }
    Hindrances hindrances = diagnose_unproven(checks);
    for (const HeldOperation& held : held_back) {
        if (held.source == source) {
            // A resource of its own would serve it better than a free hand, unless its supplier
            // needs one too.
            Hindrance& hindrance = hindrances[held.operation];
            const std::string supplier = hindrance.supplier;
            hindrance = hindrance_of(held);
            if (std::ranges::count(held_back, supplier, &HeldOperation::operation) == 0) {
                hindrance.supplier = supplier;
            }
        }
    }
    return hindrances;
}

// Follows the suppliers for as long as they are unproven too.
const Hindrance& root_of(const std::string& operation, const Hindrances& hindrances) {
    std::set<std::string> seen{operation};
    const Hindrance* root = &hindrances.at(operation);
    while (hindrances.contains(root->supplier) && seen.insert(root->supplier).second) {
        root = &hindrances.at(root->supplier);
    }
    return *root;
}

std::string config_line(const std::string& key, const std::set<std::string>& entries) {
    const std::string list = join({entries.begin(), entries.end()}, ", ");
    return key == "may_change" ? key + ": [" + list + "]" : key + ": {" + list + "}";
}

void add_causes(const std::string& source, const Hindrances& hindrances,
                std::vector<UnprovenCause>& causes) {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> groups;
    for (const auto& entry : hindrances) {
        const Hindrance& root = root_of(entry.first, hindrances);
        groups[{root.reason, root.config_key}].push_back(entry.first);
    }
    for (const auto& [shared, operations] : groups) {
        std::set<std::string> entries;
        for (const std::string& operation : operations) {
            entries.insert(root_of(operation, hindrances).config_entry);
        }
        const auto& [reason, key] = shared;
        causes.push_back(
            {source, reason, operations, key.empty() ? "" : config_line(key, entries)});
    }
}

}  // namespace

std::vector<UnprovenCause> unproven_causes(const RunRecord& record) {
    const std::vector<HeldOperation> held_back = held_back_operations(record);
    std::vector<UnprovenCause> causes;
    for (const Source& source : record.sources) {
        add_causes(source.name, diagnose_source(record, source.name, held_back), causes);
    }
    std::ranges::stable_sort(causes, std::ranges::greater(),
                             [](const UnprovenCause& cause) { return cause.operations.size(); });
    return causes;
}

}  // namespace specgate::inline runner
