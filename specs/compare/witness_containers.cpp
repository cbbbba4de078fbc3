// The lists and objects that a witness search tries.
#include <algorithm>

#include "specs/compare/witness_search.h"
#include "specs/samples/sample.h"
#include "specs/schemas/children.h"

namespace specgate::inline specs {
namespace {

constexpr int container_variants = 4;
constexpr int max_tries_in_slot = 16;

Json without(Json object, const std::string& name) {
    object.erase(name);
    return object;
}

}  // namespace

std::optional<std::string> WitnessSearch::name_for(const Shape& shape, const Shape& other,
                                                   const Slot& slot) {
    if (slot.kind == Slot::property) {
        return slot.name;
    }
    Schema key{.types = {Type::string}};
    if (slot.kind == Slot::pattern_property) {
        key.pattern.emplace(slot.name);
    }
    Conjunction demands{&key};
    for (const Schema* part : shape.parts) {
        demands.push_back(part->property_names);
    }
    std::erase(demands, nullptr);
    for (int ordinal = 0; ordinal < container_variants && spend(); ++ordinal) {
        const bool is_free = ordinal == 0 && sets_.accepts(demands, "other");
        const std::optional<Json> name =
            is_free ? std::optional<Json>("other") : sample(demands, {.ordinal = ordinal});
        if (name && find_describer(shape, *name) == nullptr &&
            find_describer(other, *name) == nullptr) {
            return name->get<std::string>();
        }
    }
    return std::nullopt;
}

std::optional<Json> WitnessSearch::wrap(const Shape& from, const Shape& other, const Slot& slot,
                                        const Json& inner, const Acceptor& confirm) {
    steps_ = 0;
    return put_into(from, other, slot, inner, confirm);
}

std::optional<Json> WitnessSearch::put_into(const Shape& from, const Shape& other, const Slot& slot,
                                            const Json& inner, const Acceptor& confirm) {
    const bool is_list = from.type == Type::array;
    const std::optional<std::string> name = is_list ? "" : name_for(from, other, slot);
    Schema roomy;
    if (is_list) {
        roomy.item_count.least = slot.index + 1;
    }
    for (Conjunction extra : {other.parts, Conjunction()}) {
        extra.push_back(&roomy);
        std::optional<Json> value = name ? draw(from, extra) : std::nullopt;
        if (!value) {
            continue;
        }
        (is_list ? (*value)[slot.index] : (*value)[*name]) = inner;
        if (confirm(*value)) {
            return value;
        }
        // The item that was there may be one that `contains` needs.
        if (is_list && (value = draw(from, extra))) {
            value->push_back(inner);
            if (confirm(*value)) {
                return value;
            }
        }
    }
    return std::nullopt;
}

std::optional<Json> WitnessSearch::find_without(const Shape& from, const Shape& other,
                                                const std::string& name, const Acceptor& confirm) {
    steps_ = 0;
    for (const Conjunction& extra : {other.parts, Conjunction()}) {
        const std::optional<Json> value = draw(from, extra);
        if (value && confirm(without(*value, name))) {
            return without(*value, name);
        }
    }
    return std::nullopt;
}

bool WitnessSearch::propose_odd_children(const Quest& quest) {
    const Direction direction = sets_.rules().direction;
    Shape others{quest.from.type, quest.hints};
    std::erase_if(others.parts, [&](const Schema* hint) {
        return std::ranges::count(quest.from.parts, hint) > 0;
    });
    return std::ranges::any_of(slots_of(quest.from, others), [&](const Slot& slot) {
        // A condition on the whole may refuse the first odd value, and allow a later one.
        int tries = 0;
        bool is_found = false;
        const Acceptor ends_search = [&](const Json& inner) {
            is_found = put_into(quest.from, others, slot, inner, quest.offer).has_value();
            return is_found || ++tries == max_tries_in_slot;
        };
        explore(schemas_in(quest.from, slot, direction), schemas_in(others, slot, direction),
                quest.depth + 1, ends_search);
        return is_found;
    });
}

bool WitnessSearch::propose_odd_lists(const Quest& quest) {
    const Schema pair{.item_count = {.least = 2}};
    if (std::optional<Json> twins = draw(quest.from, {&pair})) {
        twins->back() = twins->front();
        if (quest.offer(std::move(*twins))) {
            return true;
        }
    }
    return propose_counts(quest, &Schema::item_count) || propose_odd_children(quest) ||
           std::ranges::any_of(
               quest.hints, [&](const Schema* hint) { return propose_for_contains(quest, *hint); });
}

// Lists with too many matching items, and with none.
bool WitnessSearch::propose_for_contains(const Quest& quest, const Schema& hint) {
    if (hint.contains == nullptr) {
        return false;
    }
    const Schema many{
        .contains = hint.contains,
        .contains_count = {.least = std::min(hint.contains_count.most, max_count) + 1}};
    if (std::optional<Json> list =
            hint.contains_count.most < max_count ? draw(quest.from, {&many}) : std::nullopt;
        list && quest.offer(std::move(*list))) {
        return true;
    }
    std::optional<Json> list = draw(quest.from);
    for (size_t index = 0; list && index < list->size(); ++index) {
        const auto stranger =
            explore(schemas_of_item(quest.from.parts, index), {hint.contains}, quest.depth + 1);
        (*list)[index] = stranger.value_or((*list)[index]);
    }
    return list && quest.offer(std::move(*list));
}

bool WitnessSearch::propose_odd_objects(const Quest& quest) {
    const std::optional<Json> base = draw(quest.from);
    for (const Schema* hint : quest.hints) {
        for (const std::string& name : hint->required) {
            if (base && quest.offer(without(*base, name))) {
                return true;
            }
        }
        for (const auto& [trigger, names] : hint->dependent_required) {
            const Schema triggered{.required = {trigger}};
            const std::optional<Json> value = draw(quest.from, {&triggered});
            const auto lacks = [&](const std::string& name) {
                return quest.offer(without(*value, name));
            };
            if (value && std::ranges::any_of(names, lacks)) {
                return true;
            }
        }
    }
    return propose_odd_children(quest) || propose_counts(quest, &Schema::property_count) ||
           (base && propose_odd_names(quest, *base));
}

bool WitnessSearch::propose_odd_names(const Quest& quest, const Json& base) {
    static const Schema text{.types = {Type::string}};
    Conjunction allowed{&text};
    Conjunction demanded;
    for (const Schema* hint : quest.hints) {
        if (hint->property_names != nullptr) {
            (std::ranges::count(quest.from.parts, hint) > 0 ? allowed : demanded)
                .push_back(hint->property_names);
        }
    }
    const std::optional<Json> name = explore(allowed, demanded, quest.depth + 1);
    const std::optional<Json> member =
        name ? sample(schemas_of_member(quest.from.parts, *name), {sets_.rules().direction})
             : std::nullopt;
    if (!member) {
        return false;
    }
    Json object = base;
    object[name->get<std::string>()] = *member;
    return quest.offer(std::move(object));
}

}  // namespace specgate::inline specs
