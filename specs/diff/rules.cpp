#include "specs/diff/rules.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

namespace specgate::inline specs {
namespace {

constexpr bool yes = true;
constexpr bool no = false;

// Breaks callers, breaks receivers, loosens tests.
constexpr auto all_rules = std::to_array<ChangeRule>({
    {"operation-added", no, no, no},
    {"operation-removed", yes, yes, yes},
    {"operation-moved", yes, yes, no},
    {"operation-id-changed", no, no, no},
    {"operation-deprecation-added", no, no, no},
    {"operation-deprecation-removed", no, no, no},
    {"operation-pending-added", no, no, yes},
    {"operation-pending-removed", no, no, no},
    {"webhook-added", no, no, no},
    {"webhook-removed", yes, yes, no},
    {"base-path-changed", yes, yes, no},
    {"base-path-stated", no, no, no},
    {"server-added", no, no, no},
    {"server-removed", yes, yes, no},
    {"server-host-changed", no, no, no},
    {"server-default-changed", yes, yes, no},
    {"sunset-advanced", yes, yes, no},
    {"sunset-changed", no, no, no},
    {"latency-raised", no, no, yes},
    {"latency-lowered", no, yes, no},

    {"parameter-added", no, no, no},
    {"required-parameter-added", yes, no, no},
    {"parameter-removed", yes, yes, yes},
    {"parameter-required-added", yes, no, no},
    {"parameter-required-removed", no, yes, yes},
    {"parameter-style-changed", yes, yes, no},
    {"parameter-empty-value-added", no, yes, yes},
    {"parameter-empty-value-removed", yes, no, no},
    {"parameter-reserved-added", no, yes, no},
    {"parameter-reserved-removed", yes, no, no},
    {"parameter-deprecation-added", no, no, no},
    {"parameter-deprecation-removed", no, no, no},
    {"parameter-pending-added", no, no, yes},
    {"parameter-pending-removed", no, no, no},

    {"request-body-added", no, no, no},
    {"required-request-body-added", yes, no, no},
    {"request-body-removed", yes, yes, yes},
    {"request-body-required-added", yes, no, no},
    {"request-body-required-removed", no, yes, yes},
    {"request-media-type-added", no, yes, no},
    {"request-media-type-removed", yes, no, yes},
    {"request-media-parameter-added", yes, no, no},
    {"request-media-parameter-removed", no, yes, no},
    {"request-part-type-added", no, yes, no},
    {"request-part-type-removed", yes, no, no},
    {"request-encoding-changed", yes, yes, no},
    {"xml-node-changed", yes, yes, no},
    {"example-removed", no, no, yes},

    {"status-added", no, no, yes},
    {"status-removed", yes, yes, no},
    {"status-pending-added", no, no, yes},
    {"status-pending-removed", no, no, no},
    {"response-body-added", no, yes, no},
    {"response-body-removed", yes, no, yes},
    {"response-media-type-added", no, no, yes},
    {"response-media-type-removed", yes, yes, yes},
    {"response-media-parameter-added", no, yes, no},
    {"response-media-parameter-removed", yes, no, yes},
    {"response-part-type-added", yes, no, no},
    {"response-part-type-removed", no, yes, no},
    {"response-encoding-changed", yes, yes, no},
    {"link-removed", no, no, yes},

    {"header-added", no, no, no},
    {"required-header-added", no, yes, no},
    {"header-removed", yes, no, yes},
    {"header-required-added", no, yes, no},
    {"header-required-removed", yes, no, yes},
    {"header-style-changed", yes, yes, no},
    {"header-deprecation-added", no, no, no},
    {"header-deprecation-removed", no, no, no},
    {"header-pending-added", no, no, yes},
    {"header-pending-removed", no, no, no},

    {"security-added", yes, no, no},
    {"security-removed", no, yes, yes},
    {"security-tightened", yes, no, no},
    {"security-relaxed", no, yes, yes},
    {"security-changed", yes, yes, yes},
    {"security-flow-added", no, no, no},
    {"security-flow-removed", yes, yes, no},
});

}  // namespace

const ChangeRule& rule_named(std::string_view name) {
    const auto* found = std::ranges::find(all_rules, name, &ChangeRule::name);
    if (found == all_rules.end()) {
        throw std::logic_error("there is no rule " + std::string(name));
    }
    return *found;
}

}  // namespace specgate::inline specs
