#include "cli/reports/behaviour_report.h"

#include "gate/verdict/verdict.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline cli {
namespace {

void add_marked_lines(const std::string& mark, const std::string& text,
                      std::vector<ReportLine>& lines) {
    for (const std::string_view line : lines_in(text)) {
        lines.push_back({std::string(mark).append(line)});
    }
}

const char* advice_on_behaviour(const Policy& policy) {
    if (policy.changed_behaviour == BehaviourPolicy::approval || !policy.spec_excuses) {
        return "Restore the behaviour and the test, or have a reviewer approve this.";
    }
    return "Restore the behaviour and the test. If the API is meant to change, describe the new "
           "behaviour in the spec, or have a reviewer approve this.";
}

}  // namespace

ReportLine title_of(const ChangedBehaviour& behaviour) {
    return {to_string(behaviour.edit.position) + "  " + behaviour.edit.test.name};
}

std::vector<ReportLine> details_of(const ChangedBehaviour& behaviour) {
    std::vector<ReportLine> lines;
    add_marked_lines("- ", behaviour.edit.before, lines);
    add_marked_lines("+ ", behaviour.edit.after, lines);
    add_marked_lines("", behaviour.edit.reason, lines);
    return lines;
}

ReportEntry entry_of(const ChangedBehaviour& behaviour, const Policy& policy) {
    ReportEntry entry{"changed", title_of(behaviour), details_of(behaviour)};
    if (!behaviour.accounts.empty()) {
        entry.details.push_back({behaviour.accounts[0].sentence, behaviour.accounts[0].position});
    } else if (!behaviour.edit.operations.empty()) {
        entry.details.push_back({"no change to the spec accounts for this in " +
                                 join(behaviour.edit.operations, ", ")});
    }
    if (blocks(behaviour, policy)) {
        entry.details.push_back({advice_on_behaviour(policy)});
    } else if (behaviour.approved) {
        entry.details.push_back({"A reviewer has approved it."});
    }
    return entry;
}

}  // namespace specgate::inline cli
