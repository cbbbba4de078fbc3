#include "cli/reports/causes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "cli/reports/cause_keys.h"
#include "cli/reports/gravity.h"
#include "cli/reports/spec_mends.h"
#include "runner/records/refused_input.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

constexpr size_t max_violations = 10;
constexpr size_t max_operations = 20;
constexpr size_t max_cases = 4;

// From this many on, an operation's unchecked constraints are one fault: it does not validate.
constexpr size_t min_unvalidated = 3;

void add_lines(const std::string& text, std::vector<ReportLine>& lines) {
    for (std::string& line : split(text, '\n')) {
        lines.push_back({std::move(line)});
    }
}

// Another runner's message may have several lines.
void add_lines(const Result& result, const Violation& violation, std::vector<ReportLine>& lines) {
    const std::string message =
        violation.message.empty() ? text_of(violation.id) : violation.message;
    const size_t first = lines.size();
    if (result.is_suite_test) {
        add_lines(message, lines);
    } else {
        lines.push_back({message});
    }
    lines[first].position = violation.position;
    if (violation.times < result.attempts) {
        lines[first].text += fmt::format(" ({} of {} attempts)", violation.times, result.attempts);
    }
}

void cut_to(size_t most, std::vector<ReportLine>& lines) {
    if (const size_t count = lines.size(); count > most) {
        lines.resize(most);
        lines.push_back({fmt::format("and {} more; --format json has all", count - most)});
    }
}

class Causes {
public:
    explicit Causes(const std::vector<Symptom>& symptoms) {
        for (const Symptom& symptom : symptoms) {
            const Result& result = *symptom.result;
            for (const std::string& cause : causes_of(symptom)) {
                affected_[cause].push_back(&result);
            }
            for (const Violation& violation : result.violations) {
                if (is_of_whole_service(result, violation)) {
                    habit_lines_[cause_key(result, violation)][&result] = violation.position;
                }
            }
            if (std::ranges::any_of(result.violations, is_accepted_input)) {
                accepted_[result.operation].push_back(&result);
            }
        }
    }

    // Nothing if all its causes have been told.
    std::optional<ReportEntry> tell(const std::string& label, const Symptom& symptom) {
        const Result& result = *symptom.result;
        ReportEntry entry{label, {result.id}};
        others_.clear();
        other_lines_.clear();
        mends_.clear();
        if (result.violations.empty() && !tell_cause(causes_of(symptom)[0])) {
            return std::nullopt;
        }
        tell_violations(result, entry);
        if (entry.details.empty() && !result.violations.empty()) {
            return std::nullopt;
        }
        const std::vector<const Result*>& accepted = accepted_[result.operation];
        if (accepted.size() >= min_unvalidated && std::ranges::count(accepted, &result) > 0) {
            std::ranges::for_each(accepted,
                                  [&](const Result* other) { tell_violations(*other, entry); });
        }
        cut_to(max_violations, entry.details);
        add_context(symptom, entry);
        return entry;
    }

private:
    static std::vector<std::string> causes_of(const Symptom& symptom) {
        const Result& result = *symptom.result;
        std::vector<std::string> causes;
        for (const Violation& violation : result.violations) {
            causes.push_back(cause_key(result, violation));
        }
        return causes.empty()
                   ? std::vector{(result.case_name.empty() ? result.id : "") + symptom.reason}
                   : causes;
    }

    bool tell_cause(const std::string& cause) {
        if (!told_.insert(cause).second) {
            return false;
        }
        std::ranges::copy(affected_[cause], std::back_inserter(others_));
        other_lines_.merge(habit_lines_[cause]);
        return true;
    }

    void tell_violations(const Result& result, ReportEntry& entry) {
        std::set<std::string> own;
        for (const Violation& violation : result.violations) {
            const std::string cause = cause_key(result, violation);
            if (own.contains(cause) || tell_cause(cause)) {
                own.insert(cause);
                add_lines(result, violation, entry.details);
                mends_.insert(result.case_name.empty() ? "" : mend_for(violation));
            }
        }
    }

    void add_context(const Symptom& symptom, ReportEntry& entry) {
        if (const Result& result = *symptom.result;
            has_failed(result) && !result.note.empty() &&
            (result.is_suite_test || has_refused_input(result))) {
            entry.details.push_back({result.note});
        }
        if (!symptom.reason.empty()) {
            add_lines(symptom.reason, entry.details);
        }
        for (const std::string& mend : mends_) {
            if (symptom.wants_mend && !mend.empty()) {
                entry.details.push_back({mend});
            }
        }
        if (symptom.wants_curl && !symptom.result->curl.empty()) {
            for (const std::string& command : split(symptom.result->curl, '\n')) {
                entry.details.push_back({abbreviate(command, max_command_length)});
            }
        }
        std::set<const Result*> named{symptom.result};
        std::erase_if(others_, [&](const Result* other) { return !named.insert(other).second; });
        for (ReportLine& line : lines_naming(others_, other_lines_)) {
            entry.details.push_back({"also " + line.text, line.position});
        }
    }

    static constexpr size_t max_command_length = 4'000;

    std::map<std::string, std::vector<const Result*>> affected_;  // By cause.
    std::map<std::string, std::vector<const Result*>> accepted_;  // By operation.
    // By cause, the line of the spec for each check, where each operation has a line of its own.
    std::map<std::string, std::map<const Result*, Position>> habit_lines_;
    std::set<std::string> told_;

    // Of the present entry.
    std::vector<const Result*> others_;  // Those that its causes affect.
    std::map<const Result*, Position> other_lines_;
    std::set<std::string> mends_;
};

}  // namespace

std::vector<ReportEntry> entries_by_cause(const std::string& label, std::vector<Symptom> symptoms) {
    std::ranges::stable_sort(symptoms, {},
                             [](const Symptom& symptom) { return gravity_of(*symptom.result); });
    Causes causes(symptoms);
    std::vector<ReportEntry> entries;
    for (const Symptom& symptom : symptoms) {
        if (std::optional<ReportEntry> entry = causes.tell(label, symptom)) {
            entries.push_back(std::move(*entry));
        }
    }
    return entries;
}

std::vector<ReportLine> lines_naming(const std::vector<const Result*>& results,
                                     const std::map<const Result*, Position>& positions) {
    std::map<std::string, std::vector<const Result*>> groups;
    for (const Result* result : results) {
        groups[result->case_name.empty() ? result->id : result->operation + " " + result->source]
            .push_back(result);
    }
    std::vector<ReportLine> lines;
    for (const auto& [key, group] : groups) {
        std::vector<std::string> names{group[0]->id};
        for (size_t index = 1; index < std::min(group.size(), max_cases); ++index) {
            names.push_back(group[index]->case_name);
        }
        if (group.size() > max_cases) {
            names.push_back(fmt::format("and {} more", group.size() - max_cases));
        }
        const auto line = positions.find(group[0]);
        lines.push_back({join(names, ", "), line != positions.end() ? line->second : Position()});
    }
    cut_to(max_operations, lines);
    return lines;
}

}  // namespace specgate::inline cli
