#include "gate/config/waiver_config.h"

#include "support/text.h"

namespace specgate::inline gate {
namespace {

// From `not_put_back` on, the rules are about the user's data, suites and fixtures.
bool can_be_waived(const ViolationId& id) {
    const bool needs_keyword = cause_of(id.rule) == Cause::keyword;
    return id.rule < Rule::not_put_back && needs_keyword != id.keyword.empty() &&
           !contains(id.keyword, "*");
}

}  // namespace

std::vector<Waiver> read_waivers(Node map) {
    std::vector<Waiver> waivers;
    for (const auto& [key, reason] : map.members()) {
        const ViolationId id = read_violation_id(key);
        if (!can_be_waived(id)) {
            reason.fail("\"" + key +
                        "\" is no rule that can be waived; write one like \"accepted-media-type\" "
                        "or \"undocumented-status 404\"");
        }
        waivers.push_back({id, reason.text(), reason.position()});
    }
    return waivers;
}

}  // namespace specgate::inline gate
