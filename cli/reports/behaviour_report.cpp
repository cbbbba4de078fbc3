#include "cli/reports/behaviour_report.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "gate/verdict/verdict.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline cli {
namespace {

constexpr size_t max_named_tests = 5;

void add_test_names(const std::string& lead, const std::vector<std::string>& names,
                    ReportEntry& entry) {
    for (size_t index = 0; index < std::min(names.size(), max_named_tests); ++index) {
        entry.details.push_back({lead + names[index]});
    }
    if (names.size() > max_named_tests) {
        entry.details.push_back({"and " + count_of(names.size() - max_named_tests, "more test") +
                                 "; --format json has all"});
    }
}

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
    if (!behaviour.expectation.empty()) {
        lines.push_back({"base's test:    " + behaviour.expectation});
    }
    for (const std::string_view line : lines_in(behaviour.failure)) {
        const bool is_first = line.data() == behaviour.failure.data();
        // pytest goes on to explain each value, down to the addresses of functions.
        if (is_first || !contains(line, " at 0x")) {
            lines.push_back({fmt::format("{:16}{}", is_first ? "on head's code:" : "", line)});
        }
    }
    add_marked_lines("- ", behaviour.edit.before, lines);
    add_marked_lines("+ ", behaviour.edit.after, lines);
    add_marked_lines("", behaviour.edit.reason, lines);
    return lines;
}

ReportEntry entry_of(const ChangedBehaviour& behaviour, const Policy& policy) {
    ReportEntry entry{"changed", title_of(behaviour), details_of(behaviour),
                      blocks(behaviour, policy) ? Section::blocking : Section::to_weigh};
    if (behaviour.was_red) {
        entry.details.push_back({"it was red at base, and this edit mends it, not the code"});
    } else if (!behaviour.accounts.empty()) {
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

std::vector<ReportEntry> entries_of(const std::vector<ChangedBehaviour>& behaviours,
                                    const Policy& policy) {
    std::vector<ReportEntry> entries;
    std::vector<std::vector<std::string>> other_tests;
    std::map<std::pair<std::string, bool>, size_t> places;
    for (const ChangedBehaviour& behaviour : behaviours) {
        const auto [place, is_new] = places.try_emplace(
            {to_string(behaviour.edit.position), blocks(behaviour, policy)}, entries.size());
        if (is_new) {
            entries.push_back(entry_of(behaviour, policy));
            other_tests.emplace_back();
        } else {
            other_tests[place->second].push_back(behaviour.check.empty() ? behaviour.edit.test.name
                                                                         : behaviour.check);
        }
    }
    for (size_t index = 0; index < entries.size(); ++index) {
        add_test_names("also ", other_tests[index], entries[index]);
    }
    return entries;
}

ReportEntry unreplayed_entry(const std::vector<std::string>& ids) {
    ReportEntry entry{"untried",
                      {count_of(ids.size(), "test") +
                       " of base could not be run on head's code, as after a rename; only the "
                       "source was compared"}};
    add_test_names("", ids, entry);
    return entry;
}

}  // namespace specgate::inline cli
