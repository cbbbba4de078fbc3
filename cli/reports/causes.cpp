#include "cli/reports/causes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "runner/records/run_record.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

constexpr size_t max_violations = 10;
constexpr size_t max_operations = 20;
constexpr size_t max_cases = 4;

// From this many on, an operation's unchecked constraints are one fault: it does not validate.
constexpr size_t min_unvalidated = 3;

bool is_accepted_input(const Violation& violation) {
    return violation.id.rule == Rule::accepted && !violation.id.keyword.ends_with("-credentials");
}

// One keyword of a shared schema is one cause, in whichever operation and at whichever depth. So
// is a write that does not last, whichever properties show it.
std::string cause_of(const Result& result, const Violation& violation) {
    const std::string id = text_of(violation.id);
    if (result.operation.empty() && result.case_name.empty()) {
        return fmt::format("{} {}", result.id, id);
    }
    const Cause cause = cause_of(violation.id.rule);
    if (cause == Cause::write) {
        return fmt::format("{} {} {}", result.source, result.operation, rule_name_of(violation.id));
    }
    if (cause == Cause::place || violation.position.line == 0) {
        return fmt::format("{} {} {}", result.source, result.operation, id);
    }
    return fmt::format("{} {} {}", rule_name_of(violation.id), to_string(violation.position),
                       id.substr(id.find_last_of(" /") + 1));
}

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
            causes.push_back(cause_of(result, violation));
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
        return true;
    }

    void tell_violations(const Result& result, ReportEntry& entry) {
        std::set<std::string> own;
        for (const Violation& violation : result.violations) {
            const std::string cause = cause_of(result, violation);
            if (own.contains(cause) || tell_cause(cause)) {
                own.insert(cause);
                add_lines(result, violation, entry.details);
            }
        }
    }

    void add_context(const Symptom& symptom, ReportEntry& entry) {
        if (const Result& result = *symptom.result;
            result.is_suite_test && has_failed(result) && !result.note.empty()) {
            entry.details.push_back({result.note});
        }
        if (!symptom.reason.empty()) {
            add_lines(symptom.reason, entry.details);
        }
        if (symptom.wants_curl && !symptom.result->curl.empty()) {
            for (const std::string& command : split(symptom.result->curl, '\n')) {
                entry.details.push_back({abbreviate(command, max_command_length)});
            }
        }
        std::set<const Result*> named{symptom.result};
        std::erase_if(others_, [&](const Result* other) { return !named.insert(other).second; });
        for (ReportLine& line : lines_naming(others_)) {
            entry.details.push_back({"also " + line.text});
        }
    }

    static constexpr size_t max_command_length = 4'000;

    std::map<std::string, std::vector<const Result*>> affected_;  // By cause.
    std::map<std::string, std::vector<const Result*>> accepted_;  // By operation.
    std::set<std::string> told_;
    std::vector<const Result*> others_;  // Those that the present entry's causes affect.
};

}  // namespace

std::vector<ReportEntry> entries_by_cause(const std::string& label,
                                          const std::vector<Symptom>& symptoms) {
    Causes causes(symptoms);
    std::vector<ReportEntry> entries;
    for (const Symptom& symptom : symptoms) {
        if (std::optional<ReportEntry> entry = causes.tell(label, symptom)) {
            entries.push_back(std::move(*entry));
        }
    }
    return entries;
}

std::vector<ReportLine> lines_naming(const std::vector<const Result*>& results) {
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
        lines.push_back({join(names, ", ")});
    }
    cut_to(max_operations, lines);
    return lines;
}

}  // namespace specgate::inline cli
