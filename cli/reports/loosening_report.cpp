#include "cli/reports/loosening_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/verdict/verdict.h"

namespace specgate::inline cli {
namespace {

std::string advice_for(const Loosening& loosening, const Policy& policy) {
    if (!policy.loosening_blocks) {
        return "It would block, but the policy is `loosening: report`.";
    }
    const char* otherwise = policy.approval_excuses ? ", or have a reviewer approve this." : ".";
    if (loosening.kind == Kind::config_weakened) {
        return policy.approval_excuses ? fmt::format("Restore the config{}", otherwise)
                                       : "Restore the config, or have someone who may override the "
                                         "gate merge this alone.";
    }
    if (is_shortcut(loosening.kind)) {
        return fmt::format("Undo this and mend the code{}", otherwise);
    }
    if (loosening.is_setting) {
        return fmt::format("Restore the setting{}", otherwise);
    }
    if (!policy.spec_excuses && can_be_covered(loosening.kind)) {
        return "Restore the test and the behaviour that it checks; the policy lets no spec change "
               "excuse this.";
    }
    if (!loosening.cover.remedy.empty()) {
        return fmt::format(
            "Restore the test and the behaviour that it checks. If the API is meant to change, "
            "change both the service and the spec: {} would cover this.",
            loosening.cover.remedy);
    }
    return fmt::format("Restore the test and the behaviour that it checks{}", otherwise);
}

std::string label_for(const std::string& excuse) {
    if (excuse.empty()) {
        return "loosened";
    }
    return excuse == "spec" ? "covered" : (excuse == "approval" ? "approved" : "allowed");
}

}  // namespace

ReportLine title_of(const Loosening& loosening) {
    const std::string test = loosening.test.empty() ? "" : "  " + loosening.test;
    return {
        fmt::format("{}{}  ({})", to_string(loosening.position), test, name_of(loosening.kind))};
}

std::vector<ReportLine> details_of(const Loosening& loosening) {
    std::vector<ReportLine> lines;
    if (!loosening.before.empty()) {
        lines.push_back({"- " + loosening.before});
    }
    constexpr size_t most_shown = 4;
    const std::vector<FurtherLoss>& further = loosening.further_losses;
    for (size_t index = 0; index < std::min(further.size(), most_shown); ++index) {
        lines.push_back(
            {"- " + further[index].before, {loosening.position.file, further[index].line}});
    }
    if (further.size() > most_shown) {
        lines.push_back(
            {fmt::format("and {} more, which the JSON lists", further.size() - most_shown)});
    }
    if (!loosening.after.empty()) {
        lines.push_back({"+ " + loosening.after});
    }
    if (!loosening.cover.sentence.empty()) {
        lines.push_back({loosening.cover.sentence, loosening.cover.position});
    }
    return lines;
}

ReportEntry entry_of(const Loosening& loosening, const Policy& policy) {
    const std::string excuse = excuse_for(loosening, policy);
    ReportEntry entry{label_for(excuse), title_of(loosening), details_of(loosening)};
    if (excuse.empty()) {
        entry.details.push_back({advice_for(loosening, policy)});
    } else if (excuse != "spec" && excuse != "approval") {
        entry.details.push_back(
            {fmt::format("The excuse `{}` applies: {}", excuse, loosening.excuse_reason)});
    }
    return entry;
}

}  // namespace specgate::inline cli
