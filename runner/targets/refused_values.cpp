#include "runner/targets/refused_values.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "runner/records/refused_input.h"
#include "specs/documents/json_text.h"

namespace specgate::inline runner {
namespace {

constexpr size_t min_refusing_operations = 2;

struct SentCase {
    const Case* test_case = nullptr;
    Result* result = nullptr;
};

// A parameter as the config's `values` names it, and its value as JSON.
using SentValue = std::pair<std::string, std::string>;

SentValue sent_value(const Parameter& parameter, const Json& value) {
    return {fmt::format("{}.{}", name_of(parameter.location), parameter.name), compact_json(value)};
}

std::vector<SentCase> valid_cases(const std::vector<Stage>& stages, std::vector<Result>& results) {
    std::map<std::string_view, Result*> by_id;
    for (Result& result : results) {
        by_id[result.id] = &result;
    }
    std::vector<SentCase> cases;
    for (const Case* test_case : cases_in(stages)) {
        const auto found = by_id.find(id_of(*test_case));
        if (found != by_id.end() && !found->second->expects_refusal) {
            cases.push_back({test_case, found->second});
        }
    }
    return cases;
}

// Refused, with nothing wrong but that the spec may lack the status.
bool is_plain_refusal(const Result& result) {
    const ViolationId undocumented{Rule::undocumented_status, result.response_status};
    return result.response_status / 100 == 4 && result.response_status != 429 &&
           std::ranges::count(result.violations, undocumented, &Violation::id) ==
               std::ssize(result.violations);
}

class RefusedValues {
public:
    explicit RefusedValues(const std::vector<SentCase>& cases) {
        for (const auto& [test_case, result] : cases) {
            if (was_accepted(*result)) {
                note_success(*test_case);
            }
        }
        for (const auto& [test_case, result] : cases) {
            if (is_plain_refusal(*result)) {
                note_refusal(*test_case);
            }
        }
    }

    // The input that explains why the case is refused; empty if none does.
    std::string culprit_in(const Case& test_case) const {
        std::set<std::string> culprits;
        for (const auto& [parameter, value] : test_case.inputs.parameters) {
            const SentValue sent = sent_value(*parameter, value);
            const auto found = refusing_.find(sent.first);
            if (found != refusing_.end() && found->second.size() >= min_refusing_operations &&
                found->second.contains(test_case.operation) && !accepted_.contains(sent)) {
                culprits.insert(sent.first);
            }
        }
        return culprits.empty() ? "" : *culprits.begin();
    }

private:
    void note_success(const Case& test_case) {
        working_.insert(test_case.operation);
        for (const auto& [parameter, value] : test_case.inputs.parameters) {
            accepted_.insert(sent_value(*parameter, value));
        }
    }

    // Only the case that adds the parameter, and changes nothing else, shows it to be the cause.
    void note_refusal(const Case& test_case) {
        const Parameter* added = test_case.tested ? nullptr : test_case.credentials.tested;
        const auto value = test_case.inputs.parameters.find(added);
        if (value == test_case.inputs.parameters.end() || !working_.contains(test_case.operation)) {
            return;
        }
        if (const SentValue sent = sent_value(*added, value->second); !accepted_.contains(sent)) {
            refusing_[sent.first].insert(test_case.operation);
        }
    }

    std::set<const Operation*> working_;
    std::set<SentValue> accepted_;
    std::map<std::string, std::set<const Operation*>> refusing_;  // By input.
};

}  // namespace

void note_refused_values(const std::vector<Stage>& stages, std::vector<Result>& results) {
    const std::vector<SentCase> cases = valid_cases(stages, results);
    const RefusedValues refused(cases);
    for (const auto& [test_case, result] : cases) {
        const std::string input = is_plain_refusal(*result) ? refused.culprit_in(*test_case) : "";
        if (!input.empty()) {
            result->note = refused_input_note(input);
        }
    }
}

}  // namespace specgate::inline runner
