// Lists and objects.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "specs/schemas/evaluation.h"
#include "specs/schemas/values.h"

namespace specgate::inline specs {

void Evaluation::check_child(Visit& visit, std::string_view keyword, const Schema& schema,
                             Step step, const Json& child) {
    if (visit.evaluated != nullptr) {
        visit.evaluated->insert(&child);
    }
    if (schema.allows_nothing) {
        // Each unwanted property is a fault of its own, unless the keys are data.
        step.varies = !visit.schema.pattern_properties.empty();
        fail_at(visit, step, keyword, "is not allowed");
        return;
    }
    path_.push_back(step);
    visit.valid = check(schema, child, nullptr) && visit.valid;
    path_.pop_back();
}

void Evaluation::check_items(Visit& visit) {
    const Schema& schema = visit.schema;
    check_count(visit, visit.value.size(), schema.item_count, "Items", "item");
    for (size_t index = 0; index < visit.value.size() && !is_settled(visit); ++index) {
        const Schema* item =
            index < schema.prefix_items.size() ? schema.prefix_items[index] : schema.items;
        if (item != nullptr) {
            check_child(visit, "items", *item, {.index = index}, visit.value[index]);
        }
    }
    if (schema.contains != nullptr) {
        check_contains(visit);
    }
    if (schema.unique_items) {
        check_unique(visit);
    }
}

void Evaluation::check_contains(Visit& visit) {
    size_t count = 0;
    for (const Json& item : visit.value) {
        if (trial(*visit.schema.contains, item, nullptr)) {
            ++count;
            if (visit.evaluated != nullptr) {
                visit.evaluated->insert(&item);
            }
        }
    }
    check_count(visit, count, visit.schema.contains_count, "Contains", "matching item");
}

void Evaluation::check_unique(Visit& visit) {
    std::set<std::reference_wrapper<const Json>, decltype(&value_precedes)> seen(value_precedes);
    for (size_t index = 0; index < visit.value.size(); ++index) {
        if (!seen.insert(visit.value[index]).second) {
            fail_at(visit, {.index = index}, "uniqueItems", "repeats an earlier item");
            return;
        }
    }
}

void Evaluation::check_required(Visit& visit) {
    const Json& object = visit.value;
    for (const std::string& name : visit.schema.required) {
        if (!object.contains(name) && !is_withheld_here(object, name)) {
            fail_at(visit, {name}, "required", "is missing");
        }
    }
    for (const auto& [trigger, names] : visit.schema.dependent_required) {
        for (const std::string& name : names) {
            if (object.contains(trigger) && !object.contains(name)) {
                fail_at(visit, {name}, "dependentRequired",
                        "is missing, and " + trigger + " needs it");
            }
        }
    }
}

// `required` may stand in one branch of an allOf, and the readOnly property in another.
bool Evaluation::is_withheld_here(const Json& object, const std::string& name) const {
    if (rules_.direction == Direction::either) {
        return false;
    }
    Conjunction applying;
    for (auto visit = active_.rbegin(); visit != active_.rend() && &(*visit)->value == &object;
         ++visit) {
        add_conjuncts((*visit)->schema, applying);
    }
    return std::ranges::any_of(applying, [&](const Schema* schema) {
        const auto found = schema->properties.find(name);
        return found != schema->properties.end() && is_withheld(*found->second, rules_.direction);
    });
}

void Evaluation::check_properties(Visit& visit) {
    check_count(visit, visit.value.size(), visit.schema.property_count, "Properties", "key");
    for (const auto& [name, member] : visit.value.get_ref<const Json::object_t&>()) {
        if (is_settled(visit)) {
            return;
        }
        check_property(visit, name, member);
        const Schema* names = visit.schema.property_names;
        if (names != nullptr && !trial(*names, Json(name), nullptr)) {
            fail_at(visit, {.key = name, .varies = true}, "propertyNames",
                    "is not an allowed name");
        }
    }
}

void Evaluation::check_property(Visit& visit, const std::string& name, const Json& member) {
    const Schema& schema = visit.schema;
    const Step varying{.key = name, .varies = true};
    bool is_described = false;
    if (const auto found = schema.properties.find(name); found != schema.properties.end()) {
        is_described = true;
        check_child(visit, "properties", *found->second, {name}, member);
        if (is_withheld(*found->second, rules_.direction)) {
            const bool is_request = rules_.direction == Direction::request;
            Visit property{*found->second, member};
            fail_at(property, {name}, is_request ? "readOnly" : "writeOnly",
                    is_request ? "is readOnly, but was sent" : "is writeOnly, but was returned");
            visit.valid = false;
        }
    }
    for (const auto& [pattern, property] : schema.pattern_properties) {
        is_described = is_described || !pattern.flaw().empty();
        if (pattern.matches(name)) {
            is_described = true;
            check_child(visit, "patternProperties", *property, varying, member);
        }
    }
    if (!is_described && schema.additional_properties != nullptr) {
        check_child(visit, "additionalProperties", *schema.additional_properties, varying, member);
    }
}

void Evaluation::check_unevaluated(Visit& visit) {
    const bool is_list = visit.value.is_array();
    const Schema* rest =
        is_list ? visit.schema.unevaluated_items : visit.schema.unevaluated_properties;
    if (rest == nullptr) {
        return;
    }
    size_t index = 0;
    for (auto child = visit.value.begin(); child != visit.value.end(); ++child, ++index) {
        if (visit.evaluated->contains(&*child)) {
            continue;
        }
        const Step step = is_list ? Step{.index = index} : Step{.key = child.key(), .varies = true};
        check_child(visit, is_list ? "unevaluatedItems" : "unevaluatedProperties", *rest, step,
                    *child);
    }
}

}  // namespace specgate::inline specs
