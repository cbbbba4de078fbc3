#include "specs/schemas/schema.h"

#include <algorithm>
#include <array>

namespace specgate::inline specs {
namespace {

bool includes_others(const Schema& schema) {
    return schema.reference != nullptr || !schema.all_of.empty();
}

}  // namespace

void add_conjuncts(const Schema& schema, Conjunction& conjunction) {
    if (std::ranges::find(conjunction, &schema) != conjunction.end()) {
        return;
    }
    conjunction.push_back(&schema);
    if (schema.reference != nullptr) {
        add_conjuncts(*schema.reference, conjunction);
    }
    for (const Schema* part : schema.all_of) {
        add_conjuncts(*part, conjunction);
    }
}

Conjunction conjuncts_of(const Schema& schema) {
    Conjunction conjunction;
    add_conjuncts(schema, conjunction);
    return conjunction;
}

bool is_withheld(const Schema& schema, Direction direction) {
    if (direction == Direction::either) {
        return false;
    }
    const auto flag = direction == Direction::request ? &Schema::read_only : &Schema::write_only;
    if (!schema.all_of.empty() ||
        (schema.reference != nullptr && includes_others(*schema.reference))) {
        return std::ranges::any_of(conjuncts_of(schema), flag);
    }
    return schema.*flag || (schema.reference != nullptr && schema.reference->*flag);
}

bool is_binary(const Schema& schema) {
    return std::ranges::any_of(conjuncts_of(schema),
                               [](const Schema* part) { return part->format == "binary"; });
}

std::string_view name_of(Type type) {
    constexpr auto names = std::to_array<std::string_view>(
        {"null", "boolean", "integer", "number", "string", "array", "object"});
    return names.at(static_cast<size_t>(type));
}

}  // namespace specgate::inline specs
