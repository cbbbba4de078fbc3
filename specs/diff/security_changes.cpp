// Changes to which credentials an operation asks for.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "specs/diff/parts.h"
#include "specs/diff/scheme_renames.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

using Requirements = std::vector<SecurityRequirement>;

std::string describe(const Requirements& requirements) {
    std::vector<std::string> choices;
    for (const SecurityRequirement& requirement : requirements) {
        std::vector<std::string> needs;
        for (const SecurityScheme& scheme : requirement) {
            needs.push_back(fmt::format("{} ({})", wire_form_of(scheme), scheme.name) +
                            (scheme.scopes.empty() ? "" : " for " + join(scheme.scopes, ", ")));
        }
        choices.push_back(needs.empty() ? "nothing" : join(needs, " and "));
    }
    return join(choices, ", or ");
}

// Two schemes that travel alike, as a customer's token and a clerk's do, are still two, unless
// their tokens come from the same place.
bool is_same_credential(const SecurityScheme& first, const SecurityScheme& second) {
    return wire_form_of(first) == wire_form_of(second) &&
           (first.name == second.name || (!first.flows.empty() && first.flows == second.flows));
}

bool satisfies(const SecurityRequirement& held, const SecurityRequirement& wanted) {
    return std::ranges::all_of(wanted, [&](const SecurityScheme& scheme) {
        return std::ranges::any_of(held, [&](const SecurityScheme& credential) {
            return is_same_credential(credential, scheme) &&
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

Requirements under_new_names(Requirements requirements, const Ledger& ledger) {
    for (SecurityRequirement& requirement : requirements) {
        for (SecurityScheme& scheme : requirement) {
            scheme.name = ledger.new_name_of(scheme);
        }
    }
    return requirements;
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

std::string_view rule_for(const Operation& before, const Operation& after, const Ledger& ledger) {
    const Requirements earlier = under_new_names(requirements_of(before), ledger);
    const bool keeps_clients = lets_in(earlier, requirements_of(after));
    const bool keeps_others_out = lets_in(requirements_of(after), earlier);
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
    if (const std::string_view rule = rule_for(before, after, ledger); !rule.empty()) {
        ledger.add(rule,
                   fmt::format("now needs {}; it needed {}", describe(requirements_of(after)),
                               describe(requirements_of(before))),
                   places_of(before, after));
    }
    compare_flows(before, after, ledger);
}

}  // namespace specgate::inline specs
