#include "cli/reports/unproven_entry.h"

#include <algorithm>

#include "support/text.h"

namespace specgate::inline cli {
namespace {

constexpr size_t max_named_operations = 10;

}  // namespace

ReportEntry unproven_entry(const UnprovenCause& cause) {
    const size_t count = cause.operations.size();
    const size_t named = std::min(count, max_named_operations);
    ReportEntry entry{"unproven", {cause.operations[0]}};
    if (count > 1) {
        entry.title.text += " and " + count_of(count - 1, "other operation");
    }
    entry.details.push_back({cause.reason});
    if (!cause.config.empty()) {
        const char* aim = cause.config.starts_with("may_change") ? "allow" : "prove";
        entry.details.push_back({std::string("To ") + aim + (count > 1 ? " them" : " it") +
                                 ", give the API in specgate.yaml " + cause.config});
    }
    for (size_t index = 1; index < named; ++index) {
        entry.details.push_back({"also " + cause.operations[index]});
    }
    if (named < count) {
        entry.details.push_back(
            {"and " + std::to_string(count - named) + " more; --format json has all"});
    }
    return entry;
}

}  // namespace specgate::inline cli
