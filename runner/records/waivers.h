// Rules that a team has chosen not to hold its service to. A record keeps their violations.
#pragma once

#include <string>
#include <vector>

#include "contracts/checks/violation.h"

namespace specgate::inline runner {

struct Waiver {
    ViolationId rule;  // Without a status or a place, it stands for every one.
    std::string reason;
    Position position;  // In the config.
};

// The first waiver that covers the id, or null.
const Waiver* find_waiver(const std::vector<Waiver>& waivers, const ViolationId& id);

// Whether there are violations, and each is covered.
bool are_waived(const std::vector<Violation>& violations, const std::vector<Waiver>& waivers);

void erase_waived(std::vector<Violation>& violations, const std::vector<Waiver>& waivers);

// "accepted-media-type: the framework ignores Content-Type"
std::string text_of(const Waiver& waiver);

}  // namespace specgate::inline runner
