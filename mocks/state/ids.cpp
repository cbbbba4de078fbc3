#include "mocks/state/ids.h"

#include <algorithm>

#include "contracts/http/read_parameters.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/evaluate.h"

namespace specgate::mocks {

std::optional<Json> as_id(const Json& value, const Kind& kind) {
    const std::string text = value.is_number() || value.is_string() ? plain_text(value) : "";
    if (text.empty() || text == "." || text == "..") {
        return std::nullopt;
    }
    const Schema* schema = kind.id != nullptr ? kind.id->schema : nullptr;
    return retyped(value, schema != nullptr ? Conjunction{schema} : Conjunction());
}

std::optional<Json> retyped(const Json& value, const Conjunction& schemas) {
    for (const Json& reading : {value, with_types(plain_text(value), schemas)}) {
        const auto allows = [&](const Schema* schema) { return is_valid(*schema, reading); };
        if (std::ranges::all_of(schemas, allows)) {
            return reading;
        }
    }
    return std::nullopt;
}

std::optional<Json> make_id(const Kind& kind, const Conjunction& property, SampleRules rules,
                            size_t serial) {
    rules.name = "id";
    rules.uses_examples = false;
    rules.ordinal = static_cast<int>(serial % INT32_MAX);
    const bool has_schema = kind.id != nullptr && kind.id->schema != nullptr;
    const Conjunction parameter = has_schema ? Conjunction{kind.id->schema} : Conjunction();
    Conjunction both = property;
    both.insert(both.end(), parameter.begin(), parameter.end());

    // The path may call a string what the body calls an integer.
    std::optional<Json> fallback;
    for (const Conjunction& schemas : {both, property, parameter}) {
        std::optional<Json> id = as_id(sample(schemas, rules).value_or(nullptr), kind);
        if (id && retyped(*id, property)) {
            return id;
        }
        fallback = id ? id : fallback;
    }
    return fallback;
}

}  // namespace specgate::mocks
