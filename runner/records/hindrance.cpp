#include "runner/records/hindrance.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "contracts/http/http.h"
#include "specs/documents/json_text.h"
#include "specs/model/api.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline runner {
namespace {

using Checks = std::vector<const Result*>;

constexpr size_t max_suggested_fields = 4;

std::string path_in(const std::string& operation) {
    return operation.substr(operation.find(' ') + 1);
}

// The valid check that says most about the operation as a whole; null if it has none.
const Result* plainest_check(const Checks& checks) {
    const auto rank = [](const Result* check) {
        const std::string& name = check->case_name;
        return std::tuple(check->expects_refusal, !name.starts_with("example"),
                          name != "required inputs", name != "all inputs", name);
    };
    const Result* plainest = *std::ranges::min_element(checks, {}, rank);
    return plainest->expects_refusal ? nullptr : plainest;
}

// `"POST /zones": {body.name: VALUE}`
std::string values_entry(const std::string& operations, const std::set<std::string>& inputs) {
    std::vector<std::string> values;
    values.reserve(inputs.size());
    for (const std::string& input : inputs) {
        values.push_back(input + ": VALUE");
    }
    return fmt::format("{}: {{{}}}", compact_json(operations), join(values, ", "));
}

// The body's outer properties, which the names of the cases give, as in "without body.name". With
// each, whether it is required.
std::map<std::string, bool> body_fields(const Checks& checks) {
    std::map<std::string, bool> fields;
    for (const Result* check : checks) {
        for (const std::string& word : split(check->case_name, ' ')) {
            if (word.starts_with("body.") && word.find_first_of(".[(", 5) == std::string::npos) {
                fields[word] |= check->expects_refusal && check->case_name == "without " + word;
            }
        }
    }
    return fields;
}

// Those that the refusal names; else the required ones; else a placeholder.
std::set<std::string> suspect_fields(const Checks& checks, const std::string& refusal) {
    const auto spaced = [](std::string_view text) {
        return " " + join(split_words(text), " ") + " ";
    };
    std::set<std::string> named;
    std::set<std::string> required;
    for (const auto& [field, is_required] : body_fields(checks)) {
        if (contains(spaced(refusal), spaced(field.substr(field.find('.') + 1)))) {
            named.insert(field);
        } else if (is_required && required.size() < max_suggested_fields) {
            required.insert(field);
        }
    }
    if (!named.empty()) {
        return named;
    }
    return required.empty() ? std::set<std::string>{"NAME"} : required;
}

class Diagnoser {
public:
    explicit Diagnoser(const ChecksByOperation& checks) : checks_(checks) {
        for (const auto& [operation, own] : checks) {
            if (is_proven(own)) {
                proven_paths_.insert(shape_of(path_in(operation)) + "/");
            }
        }
    }

    static bool is_proven(const Checks& checks) {
        return std::ranges::any_of(checks,
                                   [](const Result* check) { return proves_operation(*check); });
    }

    Hindrance diagnose(const Checks& checks) const {
        const Result* check = plainest_check(checks);
        if (check == nullptr) {
            return {"no valid request was among the checks that ran"};
        }
        if (!check->pending.empty()) {
            return {"pending: " + check->pending};
        }
        return check->response_status == 0 ? diagnose_unanswered(*check)
                                           : diagnose_answer(*check, checks);
    }

private:
    Hindrance diagnose_unanswered(const Result& check) const {
        if (has_failed(check) || check.note.empty()) {
            return {"the service gives no whole answer"};
        }
        const std::string supplier = other_operation_in(check);
        Hindrance hindrance = supplier.empty() ? Hindrance() : diagnose_path(check.operation);
        hindrance.reason = check.note;
        hindrance.supplier = supplier;
        return hindrance;
    }

    Hindrance diagnose_answer(const Result& check, const Checks& checks) const {
        const int status = check.response_status;
        const std::string reason = fmt::format("the service answers {}", status);
        if (refuses_inputs(status) || status == 409) {
            return {fmt::format("{} refuses its values with {}{}{}", check.operation, status,
                                check.excerpt.empty() ? "" : ": ", check.excerpt),
                    "values", values_entry(check.operation, suspect_fields(checks, check.excerpt))};
        }
        if (status == 401 || status == 403) {
            return {reason + ", so other credentials may be needed", "credentials",
                    R"(SCHEME: "${SECRET}")"};
        }
        if (Hindrance lacking = diagnose_path(check.operation);
            status == 404 && !lacking.reason.empty()) {
            return lacking;
        }
        return {status < 300 && !check.note.empty() ? check.note : reason};
    }

    // Blames the first parameters of the path below which nothing succeeds. Blank if there are
    // none.
    Hindrance diagnose_path(const std::string& operation) const {
        std::string prefix;
        std::set<std::string> inputs;
        for (const std::string& segment : split(path_in(operation).substr(1), '/')) {
            const size_t open = segment.find('{');
            if (open == std::string::npos && !inputs.empty()) {
                break;
            }
            prefix += "/" + segment;
            if (open != std::string::npos && !has_success_within(prefix)) {
                inputs.insert("path." + segment.substr(open + 1, segment.find('}') - open - 1));
            }
        }
        if (inputs.empty()) {
            return {};
        }
        return {"nothing is found at " + prefix, "values",
                values_entry("* " + prefix + "*", inputs)};
    }

    bool has_success_within(const std::string& prefix) const {
        const std::string start = shape_of(prefix) + "/";
        const auto next = proven_paths_.lower_bound(start);
        return next != proven_paths_.end() && next->starts_with(start);
    }

    // The first that the check's note names; empty if it names none.
    std::string other_operation_in(const Result& check) const {
        const std::vector<std::string> words = split(check.note, ' ');
        for (size_t index = 1; index < words.size(); ++index) {
            std::string name = words[index - 1] + " " + words[index];
            if (name != check.operation && checks_.contains(name)) {
                return name;
            }
        }
        return "";
    }

    const ChecksByOperation& checks_;
    std::set<std::string> proven_paths_;  // As shapes, each with a final slash.
};

}  // namespace

std::map<std::string, Hindrance> diagnose_unproven(const ChecksByOperation& checks) {
    const Diagnoser diagnoser(checks);
    std::map<std::string, Hindrance> hindrances;
    for (const auto& [operation, own] : checks) {
        if (!Diagnoser::is_proven(own)) {
            hindrances[operation] = diagnoser.diagnose(own);
        }
    }
    return hindrances;
}

Hindrance hindrance_of(const HeldOperation& held) {
    const size_t open = held.config.find('[');
    if (open == std::string::npos) {
        return {"held back: " + held.reason};
    }
    return {"held back: " + held.reason, "may_change",
            held.config.substr(open + 1, held.config.rfind(']') - open - 1)};
}

}  // namespace specgate::inline runner
