#include "specs/compare/value_set.h"

#include <algorithm>

#include "specs/compare/expansion.h"
#include "specs/compare/identity.h"
#include "specs/schemas/children.h"
#include "specs/schemas/values.h"

namespace specgate::inline specs {
namespace {

// Nothing if the shape is not limited to a list of values.
std::optional<std::vector<Json>> named_values(const Shape& shape) {
    for (const Schema* part : shape.parts) {
        if (part->constant != nullptr) {
            return std::vector<Json>(1, *part->constant);
        }
        if (part->enumeration != nullptr) {
            return std::vector<Json>(part->enumeration->begin(), part->enumeration->end());
        }
    }
    return std::nullopt;
}

void list_if_accepted(const Json& value, const ValueSets& sets, ValueSet& set) {
    const auto is_same = [&](const Json& other) { return same_value(value, other); };
    if (std::ranges::none_of(set.listed, is_same) && sets.accepts(set.schemas, value)) {
        set.listed.push_back(value);
    }
}

void add_shapes(Type type, ValueSets& sets, ValueSet& set) {
    for (Shape& shape : expand_alternatives({type, set.parts}, sets)) {
        if (const auto values = named_values(shape)) {
            for (const Json& value : *values) {
                if (kind_of(value) == type) {
                    list_if_accepted(value, sets, set);
                }
            }
        } else if (!is_empty(shape)) {
            set.shapes.push_back(std::move(shape));
        }
    }
}

}  // namespace

std::vector<const Shape*> shapes_of(const ValueSet& set, Type type) {
    std::vector<const Shape*> shapes;
    for (const Shape& shape : set.shapes) {
        if (shape.type == type) {
            shapes.push_back(&shape);
        }
    }
    return shapes;
}

const ValueSet& ValueSets::of(Conjunction schemas) {
    std::erase(schemas, nullptr);
    std::ranges::transform(schemas, schemas.begin(), behind_references);
    const auto [entry, is_new] = sets_.try_emplace(schemas);
    ValueSet& set = entry->second;
    if (!is_new) {
        return set;
    }
    set.schemas = schemas;
    set.parts = with_conjuncts(schemas);
    add_shapes(Type::string, *this, set);
    // OpenAPI 3.1 leaves out the type of a file, and 3.0 calls it a string.
    if (format_of(set.parts) == "binary" && !any_has_type(set.parts, Type::null) &&
        std::ranges::none_of(set.parts, &Schema::nullable) && !set.shapes.empty()) {
        return set;
    }
    for (const Type type : {Type::number, Type::array, Type::object}) {
        add_shapes(type, *this, set);
    }
    for (const Json& value : {Json(true), Json(false), Json()}) {
        list_if_accepted(value, *this, set);
    }
    return set;
}

bool ValueSets::accepts(const Conjunction& schemas, const Json& value) const {
    return std::ranges::all_of(
        schemas, [&](const Schema* schema) { return is_valid(*schema, value, rules_); });
}

}  // namespace specgate::inline specs
