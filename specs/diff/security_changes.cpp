// Changes to which credentials an operation asks for. A scheme's name means nothing on the wire.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "specs/diff/parts.h"
#include "support/text.h"

namespace specgate {
namespace {

using Requirements = std::vector<SecurityRequirement>;

std::string wire_form_of(const SecurityScheme& scheme) {
    if (scheme.key.empty()) {
        return "a client certificate";
    }
    if (!scheme.prefix.empty()) {
        return scheme.prefix + " authorization";
    }
    return fmt::format("a key in the {} {}", name_of(scheme.location),
                       scheme.location == Location::header ? lowercase(scheme.key) : scheme.key);
}

std::string describe(const Requirements& requirements) {
    std::vector<std::string> choices;
    for (const SecurityRequirement& requirement : requirements) {
        std::vector<std::string> needs;
        for (const SecurityScheme& scheme : requirement) {
            needs.push_back(wire_form_of(scheme) +
                            (scheme.scopes.empty() ? "" : " for " + join(scheme.scopes, ", ")));
        }
        choices.push_back(needs.empty() ? "nothing" : join(needs, " and "));
    }
    return join(choices, ", or ");
}

bool satisfies(const SecurityRequirement& held, const SecurityRequirement& wanted) {
    return std::ranges::all_of(wanted, [&](const SecurityScheme& scheme) {
        return std::ranges::any_of(held, [&](const SecurityScheme& credential) {
            return wire_form_of(credential) == wire_form_of(scheme) &&
                   std::ranges::includes(credential.scopes, scheme.scopes);
        });
    });
}

// Whether whoever gets past `first` gets past `second`.
bool lets_in(const Requirements& first, const Requirements& second) {
    return std::ranges::all_of(first, [&](const SecurityRequirement& held) {
        return std::ranges::any_of(
            second, [&](const SecurityRequirement& wanted) { return satisfies(held, wanted); });
    });
}

Requirements requirements_of(const Operation& operation) {
    return operation.security.empty() ? Requirements(1) : operation.security;
}

std::map<std::string, Position> flows_of(const Operation& operation) {
    std::map<std::string, Position> flows;
    for (const SecurityRequirement& requirement : operation.security) {
        for (const SecurityScheme& scheme : requirement) {
            for (const std::string& flow : scheme.flows) {
                flows.emplace(flow, scheme.position);
            }
        }
    }
    return flows;
}

// Where a version has no flows, it only says less about the same bearer token.
void compare_flows(const Operation& before, const Operation& after, Ledger& ledger) {
    const std::map<std::string, Position> old_flows = flows_of(before);
    const std::map<std::string, Position> new_flows = flows_of(after);
    if (old_flows.empty() || new_flows.empty()) {
        return;
    }
    for (const auto& [flow, position] : old_flows) {
        if (!new_flows.contains(flow)) {
            ledger.add("security-flow-removed", "tokens no longer come from " + flow,
                       {position, new_flows.begin()->second});
        }
    }
    for (const auto& [flow, position] : new_flows) {
        if (!old_flows.contains(flow)) {
            ledger.add("security-flow-added", "tokens may now come from " + flow,
                       {old_flows.begin()->second, position});
        }
    }
}

std::string_view rule_for(const Operation& before, const Operation& after) {
    const bool keeps_clients = lets_in(requirements_of(before), requirements_of(after));
    const bool keeps_others_out = lets_in(requirements_of(after), requirements_of(before));
    if (keeps_clients == keeps_others_out) {
        return keeps_clients ? "" : "security-changed";
    }
    if (needs_credentials(before) != needs_credentials(after)) {
        return keeps_clients ? "security-removed" : "security-added";
    }
    return keeps_clients ? "security-relaxed" : "security-tightened";
}

}  // namespace

void compare_security(const Operation& before, const Operation& after, Ledger& ledger) {
    if (const std::string_view rule = rule_for(before, after); !rule.empty()) {
        ledger.add(rule,
                   fmt::format("now needs {}; it needed {}", describe(requirements_of(after)),
                               describe(requirements_of(before))),
                   places_of(before, after));
    }
    compare_flows(before, after, ledger);
}

}  // namespace specgate
