#include "cli/reports/unproven_entry.h"

#include <algorithm>

namespace specgate::inline cli {

ReportEntry unproven_entry(const std::string& operation,
                           const std::vector<HeldOperation>& held_back) {
    ReportEntry entry{"unproven", {operation}};
    const auto held = std::ranges::find(held_back, operation, &HeldOperation::operation);
    if (held != held_back.end()) {
        entry.details = {{"held back: " + held->reason},
                         {"To allow it, give the API in specgate.yaml " + held->config}};
    }
    return entry;
}

}  // namespace specgate::inline cli
