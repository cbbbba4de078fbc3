#include "runner/targets/target_checks.h"

#include <algorithm>

#include "contracts/http/operation_pattern.h"
#include "contracts/values/fixed_values.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

void require_operation(const Api& api, const std::string& pattern, const Position& position) {
    const auto matches = [&](const Operation& operation) {
        return matches_operation(pattern, operation);
    };
    if (std::ranges::none_of(api.operations, matches)) {
        throw Error(
            position,
            "\"" + pattern +
                "\" matches no operation; write it like \"DELETE /pets/{id}\" or \"* /admin/*\"");
    }
}

void require_place(const Api& api, const FixedValue& value) {
    const std::vector<FixedValue> alone{value};
    const auto takes_it = [&](const Operation& operation) {
        return FixedValues(alone, operation).fit_anywhere();
    };
    if (std::ranges::none_of(api.operations, takes_it)) {
        throw Error(value.position, "no parameter or request property is called \"" + value.name +
                                        "\" and allows this value");
    }
}

// Cases are made before there is a port, so only the `env` entries that `text` names are expanded.
std::string expand_value(const std::string& text, const Variables& written) {
    Variables named = written;
    std::erase_if(named, [&](const auto& variable) {
        const std::string opening = "${" + variable.first;
        return !contains(text, opening + "}") && !contains(text, opening + ":-");
    });
    return expand_variables(text, expand_each(named, {}));
}

}  // namespace

std::vector<FixedValue> expanded_values(const Target& target) {
    std::vector<FixedValue> values = target.values;
    for (FixedValue& value : values) {
        if (const Json written = Json::parse(value.json); written.is_string()) {
            value.json = compact_json(expand_value(plain_text(written), target.variables));
        }
    }
    return values;
}

void require_known_names(const Api& api, const Target& target) {
    for (const Exclusion& exclusion : target.settings.exclusions) {
        require_operation(api, exclusion.operations, exclusion.position);
    }
    for (const Permission& permission : target.settings.may_change) {
        require_operation(api, permission.operations, permission.position);
    }
    for (const OperationTimeout& timeout : target.settings.timeouts) {
        require_operation(api, timeout.operations, timeout.position);
    }
    for (const FixedValue& value : expanded_values(target)) {
        if (!value.operations.empty()) {
            require_operation(api, value.operations, value.position);
        }
        require_place(api, value);
    }
    const std::map<std::string, SecurityScheme> schemes = security_schemes_of(api);
    std::vector<std::string> names;
    std::ranges::transform(schemes, std::back_inserter(names),
                           [](const auto& entry) { return entry.first; });
    for (const auto& credential : target.credentials) {
        if (!schemes.contains(credential.first)) {
            throw Error("no operation uses a security scheme called \"" + credential.first + "\"" +
                        (names.empty() ? "" : "; the spec has " + join(names, ", ")));
        }
    }
}

}  // namespace specgate::inline runner
