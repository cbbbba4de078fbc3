// Differences in which properties and items there are.
#include <algorithm>

#include <fmt/format.h>

#include "specs/compare/contrast.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "specs/schemas/pending.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

Statement statement_of_property(const Shape& shape, const std::string& name) {
    const Schema* describer = find_describer(shape, name);
    return {&shape.parts, describer,
            describer != nullptr ? describer->properties.at(name)->source : Node()};
}

Statement statement_of_requirement(const Shape& shape, const std::string& name) {
    const Schema* requirer = find_requirer(shape, name, Direction::either);
    return requirer != nullptr ? Statement{&shape.parts, requirer, requirer->source["required"]}
                               : statement_of_property(shape, name);
}

// Of two ways to exceed, the one that has a witness.
Excess either(const Excess& first, const Excess& second) {
    return first.witness || !second.is_possible ? first : second;
}

void name_withholding(const Shape& after, const Slot& slot, Direction direction,
                      Difference& difference) {
    const bool is_added = withholds(after, slot.name, direction);
    const bool is_request = direction == Direction::request;
    difference.rule =
        fmt::format("{}-only-{}", is_request ? "read" : "write", is_added ? "added" : "removed");
    difference.text =
        fmt::format("is {} {}Only", is_added ? "now" : "no longer", is_request ? "read" : "write");
    difference.drops_cases = is_added;
    difference.harm = is_added ? Harm::to_all : Harm::by_values;
    if (!is_added && !is_request) {
        difference.harm = Harm::none;
    }
}

void name_addition(ShapePair shapes, const Slot& slot, Direction direction,
                   Difference& difference) {
    const bool is_required = find_requirer(*shapes.after, slot.name, direction) != nullptr;
    const Pending pending =
        find_pending(conjuncts_of(*difference.after.holder->properties.at(slot.name)));
    difference.rule = is_required ? "required-property-added" : "property-added";
    difference.text = fmt::format("is added{}{}", is_required ? ", and required" : "",
                                  pending ? "; it is pending: " + pending.reason : "");
}

void name_removal(ShapePair shapes, const Slot& slot, Direction direction, Difference& difference) {
    const bool was_required = find_requirer(*shapes.before, slot.name, direction) != nullptr;
    const bool was_withheld = withholds(*shapes.before, slot.name, direction);
    difference.rule = was_required ? "required-property-removed" : "property-removed";
    difference.text = was_required ? "is removed, and was required" : "is removed";
    difference.drops_cases = !was_withheld;
    if (was_withheld && !difference.lost.is_possible) {
        difference.harm = Harm::none;
    } else if (direction == Direction::response) {
        difference.harm = difference.lost.is_possible ? Harm::to_all : Harm::to_readers;
    }
}

std::string keyword_of(const Slot& slot) {
    switch (slot.kind) {
        case Slot::pattern_property: return "patternProperties";
        case Slot::other_property: return "additionalProperties";
        case Slot::prefix_item: return "prefixItems";
        default: return "items";
    }
}

std::string describe_slot(const Slot& slot, const Conjunction& schemas) {
    const std::string place =
        slot.kind == Slot::prefix_item ? std::to_string(slot.index) : slot.name;
    return fmt::format("{}{}{} {}", keyword_of(slot), place.empty() ? "" : " ", place,
                       abbreviate(compact_json(schemas.front()->source.value()), 60));
}

}  // namespace

void Contraster::compare_slots(ShapePair shapes) {
    for (const Slot& slot : slots_of(*shapes.before, *shapes.after)) {
        if (slot.kind == Slot::property) {
            compare_property(shapes, slot);
        } else {
            compare_unnamed(shapes, slot);
        }
    }
    find_renamed_property(shapes);
}

void Contraster::compare_property(ShapePair shapes, const Slot& slot) {
    const Shape& before = *shapes.before;
    const Shape& after = *shapes.after;
    const bool was_required = find_requirer(before, slot.name, direction_) != nullptr;
    const bool is_required = find_requirer(after, slot.name, direction_) != nullptr;
    Difference difference{.rule = is_required ? "required-added" : "required-removed",
                          .step = step_to(slot),
                          .text = is_required ? "is now required" : "is no longer required",
                          .before = statement_of_requirement(before, slot.name),
                          .after = statement_of_requirement(after, slot.name)};
    if (is_required && !was_required) {
        difference.lost = excess_without(before, slot.name, after, old_);
    } else if (was_required && !is_required) {
        difference.gained = excess_without(after, slot.name, before, new_);
    }
    const bool is_in_both = (find_describer(before, slot.name) == nullptr) ==
                            (find_describer(after, slot.name) == nullptr);
    if (is_in_both &&
        withholds(before, slot.name, direction_) == withholds(after, slot.name, direction_)) {
        add_if_felt(std::move(difference));
        descend(shapes, slot);
        return;
    }
    difference.before = statement_of_property(before, slot.name);
    difference.after = statement_of_property(after, slot.name);
    const bool loses_by_absence = difference.lost.is_possible;
    difference.lost = either(difference.lost, excess_in(before, slot, after, old_));
    difference.gained = either(difference.gained, excess_in(after, slot, before, new_));
    if (is_in_both) {
        name_withholding(after, slot, direction_, difference);
    } else if (difference.after.holder != nullptr) {
        name_addition(shapes, slot, direction_, difference);
        // Nobody sends a property that the spec does not speak of.
        if (!loses_by_absence && !difference.gained.is_possible &&
            inclusion_.holds({}, schemas_in(before, slot, direction_))) {
            difference.harm = Harm::none;
        }
    } else {
        name_removal(shapes, slot, direction_, difference);
    }
    add(std::move(difference));
}

// Where one side allows anything or nothing, going into the other would list all that it says.
void Contraster::compare_unnamed(ShapePair shapes, const Slot& slot) {
    const Conjunction before = schemas_in(*shapes.before, slot, direction_);
    const Conjunction after = schemas_in(*shapes.after, slot, direction_);
    const auto is_extreme = [&](const Conjunction& schemas) {
        return inclusion_.holds({}, schemas) ||
               std::ranges::any_of(schemas, &Schema::allows_nothing);
    };
    if (!is_extreme(before) && !is_extreme(after)) {
        descend(shapes, slot);
        return;
    }
    const auto describe = [&](const Conjunction& schemas) {
        return inclusion_.holds({}, schemas) ? "" : describe_slot(slot, schemas);
    };
    const auto statement = [](const Shape& shape, const Conjunction& schemas) {
        return Statement{&shape.parts, nullptr, schemas.empty() ? Node() : schemas.front()->source};
    };
    Difference difference = describe_change(keyword_of(slot), describe(before), describe(after));
    difference.before = statement(*shapes.before, before);
    difference.after = statement(*shapes.after, after);
    difference.lost = excess_in(*shapes.before, slot, *shapes.after, old_);
    difference.gained = excess_in(*shapes.after, slot, *shapes.before, new_);
    add_if_felt(std::move(difference));
}

void Contraster::descend(ShapePair shapes, const Slot& slot) {
    const Conjunction before = schemas_in(*shapes.before, slot, direction_);
    const Conjunction after = schemas_in(*shapes.after, slot, direction_);
    if (!inclusion_.identity().holds(before, after)) {
        contrast_.descents.push_back({shapes, slot, &sets_.of(before), &sets_.of(after)});
    }
}

void Contraster::find_renamed_property(ShapePair shapes) {
    const auto only_in = [](const Shape& shape, const Shape& other) {
        std::set<std::string> names = property_names(shape.parts);
        std::erase_if(
            names, [&](const std::string& name) { return find_describer(other, name) != nullptr; });
        return names;
    };
    const std::set<std::string> gone = only_in(*shapes.before, *shapes.after);
    const std::set<std::string> come = only_in(*shapes.after, *shapes.before);
    if (gone.size() == 1 && come.size() == 1 &&
        inclusion_.holds_both_ways(schemas_of_member(shapes.before->parts, *gone.begin()),
                                   schemas_of_member(shapes.after->parts, *come.begin()))) {
        contrast_.renamed_properties.emplace_back(*gone.begin(), *come.begin());
    }
}

Excess Contraster::excess_in(const Shape& shape, const Slot& slot, const Shape& other,
                             const Outlook& outlook) {
    if (!outlook.may_exceed || inclusion_.holds(schemas_in(shape, slot, direction_),
                                                schemas_in(other, slot, direction_))) {
        return {};
    }
    return excess_with(search_.find_in(shape, slot, other, witnessing(outlook)));
}

Excess Contraster::excess_without(const Shape& shape, const std::string& name, const Shape& other,
                                  const Outlook& outlook) {
    return outlook.may_exceed
               ? excess_with(search_.find_without(shape, other, name, witnessing(outlook)))
               : Excess();
}

}  // namespace specgate::inline specs
