#include "runner/records/waivers.h"

#include <algorithm>

namespace specgate::inline runner {

const Waiver* find_waiver(const std::vector<Waiver>& waivers, const ViolationId& id) {
    const auto found = std::ranges::find_if(waivers, [&](const Waiver& waiver) {
        const ViolationId& waived = waiver.rule;
        return waived.rule == id.rule && waived.keyword == id.keyword &&
               (waived.status == 0 || waived.status == id.status) &&
               (waived.place.empty() || waived.place == id.place);
    });
    return found == waivers.end() ? nullptr : &*found;
}

bool are_waived(const std::vector<Violation>& violations, const std::vector<Waiver>& waivers) {
    return !violations.empty() && std::ranges::all_of(violations, [&](const Violation& violation) {
        return find_waiver(waivers, violation.id) != nullptr;
    });
}

void erase_waived(std::vector<Violation>& violations, const std::vector<Waiver>& waivers) {
    std::erase_if(violations, [&](const Violation& violation) {
        return find_waiver(waivers, violation.id) != nullptr;
    });
}

std::string text_of(const Waiver& waiver) {
    return text_of(waiver.rule) + ": " + waiver.reason;
}

}  // namespace specgate::inline runner
