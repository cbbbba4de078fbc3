#include "specs/compare/slots.h"

#include <algorithm>
#include <set>

#include "specs/documents/uri.h"
#include "specs/samples/scalars.h"
#include "specs/schemas/children.h"

namespace specgate::inline specs {
namespace {

const Schema no_value{.allows_nothing = true};

std::vector<Slot> member_slots(const Conjunction& parts) {
    std::set<std::string> names = property_names(parts);
    std::set<std::string> patterns;
    for (const Schema* part : parts) {
        names.insert(part->required.begin(), part->required.end());
        for (const auto& member : part->pattern_properties) {
            patterns.insert(member.first.source());
        }
    }
    std::vector<Slot> slots;
    slots.reserve(names.size() + patterns.size() + 1);
    for (const std::string& name : names) {
        slots.push_back({Slot::property, name});
    }
    for (const std::string& pattern : patterns) {
        slots.push_back({Slot::pattern_property, pattern});
    }
    slots.push_back({Slot::other_property});
    return slots;
}

std::vector<Slot> item_slots(const Conjunction& parts) {
    size_t prefix = 0;
    for (const Schema* part : parts) {
        prefix = std::max(prefix, part->prefix_items.size());
    }
    std::vector<Slot> slots;
    const size_t most = common_range(parts, &Schema::item_count).most;
    for (size_t index = 0; index <= prefix && index < most; ++index) {
        slots.push_back({index < prefix ? Slot::prefix_item : Slot::other_item, "", index});
    }
    return slots;
}

// Leaves `unevaluated*` aside.
Conjunction said_by(const Schema& part, const Slot& slot) {
    const Schema* said = part.additional_properties;
    if (slot.kind == Slot::property) {
        return schemas_of_member({&part}, slot.name);
    }
    if (slot.kind == Slot::prefix_item || slot.kind == Slot::other_item) {
        said = slot.index < part.prefix_items.size() ? part.prefix_items[slot.index] : part.items;
    }
    for (const auto& [pattern, member] : part.pattern_properties) {
        said = slot.kind == Slot::pattern_property && pattern.source() == slot.name ? member : said;
    }
    return said != nullptr ? Conjunction{said} : Conjunction();
}

// The schemas whose evaluations an `unevaluated*` of `owner` sees.
Conjunction seen_from(const Schema& owner, const Shape& shape) {
    Conjunction seen = conjuncts_of(owner);
    for (size_t index = 0; index < seen.size(); ++index) {
        for (const Branch& branch : shape.branches) {
            if (branch.owner == seen[index]) {
                add_conjuncts(*branch.chosen, seen);
            }
        }
    }
    return seen;
}

bool is_left_unevaluated(const Schema& owner, const Shape& shape, const Slot& slot) {
    const auto rest =
        shape.type == Type::array ? &Schema::unevaluated_items : &Schema::unevaluated_properties;
    return std::ranges::all_of(seen_from(owner, shape), [&](const Schema* schema) {
        return said_by(*schema, slot).empty() && (schema == &owner || schema->*rest == nullptr);
    });
}

}  // namespace

std::vector<Slot> slots_of(const Shape& first, const Shape& second) {
    Conjunction parts = first.parts;
    parts.insert(parts.end(), second.parts.begin(), second.parts.end());
    if (first.type == Type::object) {
        return member_slots(parts);
    }
    return first.type == Type::array ? item_slots(parts) : std::vector<Slot>();
}

Conjunction chance_evaluators_of(const Schema& owner) {
    Conjunction evaluators;
    for (const Schema* schema : with_alternatives({&owner})) {
        evaluators.insert(evaluators.end(), {schema->condition, schema->then_schema,
                                             schema->else_schema, schema->contains});
        evaluators.insert(evaluators.end(), schema->any_of.begin(), schema->any_of.end());
        for (const auto& dependent : schema->dependent_schemas) {
            evaluators.push_back(dependent.second);
        }
    }
    std::erase(evaluators, nullptr);
    return evaluators;
}

bool evaluates_no_more(const Shape& shape, const Schema& own, const Schema& other) {
    const Shape others{shape.type, conjuncts_of(other)};
    return std::ranges::all_of(slots_of(shape, others), [&](const Slot& slot) {
        return is_left_unevaluated(own, shape, slot) || !is_left_unevaluated(other, others, slot);
    });
}

Conjunction schemas_in(const Shape& shape, const Slot& slot, Direction direction) {
    if (slot.kind == Slot::property && withholds(shape, slot.name, direction)) {
        return {&no_value};
    }
    Conjunction schemas;
    for (const Schema* part : shape.parts) {
        std::ranges::copy(said_by(*part, slot), std::back_inserter(schemas));
        const Schema* rest =
            shape.type == Type::array ? part->unevaluated_items : part->unevaluated_properties;
        if (rest != nullptr && chance_evaluators_of(*part).empty() &&
            is_left_unevaluated(*part, shape, slot)) {
            schemas.push_back(rest);
        }
    }
    return schemas;
}

const Schema* find_describer(const Shape& shape, const std::string& name) {
    const auto found = std::ranges::find_if(
        shape.parts, [&](const Schema* part) { return part->properties.contains(name); });
    return found == shape.parts.end() ? nullptr : *found;
}

const Schema* find_requirer(const Shape& shape, const std::string& name, Direction direction) {
    const auto found = std::ranges::find_if(shape.parts, [&](const Schema* part) {
        return std::ranges::count(part->required, name) > 0;
    });
    return found == shape.parts.end() || withholds(shape, name, direction) ? nullptr : *found;
}

bool withholds(const Shape& shape, const std::string& name, Direction direction) {
    return std::ranges::any_of(shape.parts, [&](const Schema* part) {
        const auto found = part->properties.find(name);
        return found != part->properties.end() && is_withheld(*found->second, direction);
    });
}

std::string step_to(const Slot& slot) {
    if (slot.kind == Slot::property) {
        return "/" + escape_pointer_token(slot.name);
    }
    return slot.kind == Slot::prefix_item ? "/" + std::to_string(slot.index) : "/*";
}

}  // namespace specgate::inline specs
