// Lists and objects of extreme size, with repeated items, or with a member too many.
#include <algorithm>

#include "contracts/cases/variation.h"
#include "contracts/http/names.h"
#include "specs/samples/sample.h"
#include "specs/samples/scalars.h"
#include "specs/schemas/children.h"

namespace specgate::inline contracts {
namespace {

constexpr size_t max_parameter_items = 100;
constexpr size_t max_body_items = 1'000;
constexpr int attempts_at_another = 4;

bool has(const Json& list, const Json& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

// As many invented items as can be had, up to `count`; each differs from the others if it can.
Json invented_items(const Site& site, size_t count) {
    const std::string name = name_of(site.place);
    SampleRules rules{.direction = Direction::request, .name = name, .uses_examples = false};
    Json items = Json::array();
    for (; items.size() < count; ++rules.ordinal) {
        const Conjunction schemas = schemas_of_item(site.schemas, items.size());
        std::optional<Json> item = sample(schemas, rules);
        for (int attempt = 1; item && has(items, *item) && attempt < attempts_at_another;
             ++attempt) {
            ++rules.ordinal;
            item = sample(schemas, rules);
        }
        if (!item) {
            break;
        }
        items.push_back(std::move(*item));
    }
    return items;
}

Json first_of(const Json& items, size_t count) {
    return Json::array_t(
        items.begin(), items.begin() + static_cast<std::ptrdiff_t>(std::min(count, items.size())));
}

// A service may refuse an item twice, and items that name things may name unknown ones.
bool says_all_about(const Site& site, const Json& items) {
    const std::set<Json> distinct(items.begin(), items.end());
    const auto is_id = [](const std::string& name) { return names_an_id(name); };
    return distinct.size() == items.size() && !is_id(name_of(site.place)) &&
           std::ranges::none_of(property_names(with_alternatives(schemas_of_item(site.schemas, 0))),
                                is_id);
}

void add_counts(const Site& site, std::vector<Variation>& variations) {
    const CountRange range = common_range(site.schemas, &Schema::item_count);
    const size_t limit = site.place.parameter != nullptr ? max_parameter_items : max_body_items;
    if (range.least > limit) {
        return;
    }
    const Json items = invented_items(site, (range.most <= limit ? range.most : range.least) + 1);
    const auto add_valid = [&](const char* name, size_t count, size_t control) {
        const Json list = first_of(items, count);
        if (list.size() == count) {
            variations.push_back(
                {name, {list}, "", says_all_about(site, list), first_of(items, control)});
        }
    };
    // Outside JSON, an empty list is an absent one.
    if (range.least == 0 && site.is_in_json()) {
        variations.push_back({"empty", {Json::array()}});
    }
    if (range.least > 0 && range.least < range.most) {
        add_valid("at minimum items", range.least, range.least + 1);
    }
    if (range.least > (site.is_in_json() ? 0 : 1)) {
        variations.push_back(
            {"with too few items", {first_of(site.value(), range.least - 1)}, "minItems"});
    }
    if (range.most <= limit) {
        if (range.most > std::max<size_t>(range.least, 1)) {
            add_valid("at maximum items", range.most, std::max<size_t>(range.least, 1));
        }
        variations.push_back(
            {"with too many items", {items}, "maxItems", false, first_of(items, range.most)});
    }
}

Json with_members(Json object, size_t count, const Json& member) {
    for (size_t number = 1; object.size() < count; ++number) {
        object["extra" + std::to_string(number)] = member;
    }
    return object;
}

void add_member_counts(const Site& site, std::vector<Variation>& variations) {
    const CountRange range = common_range(site.schemas, &Schema::property_count);
    if (range.least > 0) {
        Json fewer = site.value();
        while (fewer.size() >= range.least) {
            fewer.erase(fewer.begin());
        }
        variations.push_back({"with too few properties", {fewer}, "minProperties"});
    }
    if (range.most > max_body_items) {
        return;
    }
    const Conjunction schemas = schemas_of_member(site.schemas, "extra1");
    if (const std::optional<Json> member = sample(schemas, {.direction = Direction::request})) {
        variations.push_back({"with too many properties",
                              {with_members(site.value(), range.most + 1, *member)},
                              "maxProperties"});
    }
}

void add_dependents(const Site& site, const std::string& trigger,
                    const std::vector<std::string>& dependents,
                    std::vector<Variation>& variations) {
    const Schema demand{.required = {trigger}};
    Conjunction schemas = site.schemas;
    schemas.push_back(&demand);
    const std::optional<Json> whole = sample(schemas, {.direction = Direction::request});
    for (size_t index = 0; whole && index < dependents.size(); ++index) {
        Json lacking = *whole;
        lacking.erase(dependents[index]);
        variations.push_back({"with " + trigger + " but no " + dependents[index],
                              {lacking},
                              "dependentRequired",
                              false,
                              whole});
    }
}

}  // namespace

void add_list_variations(const Site& site, std::vector<Variation>& variations) {
    add_counts(site, variations);
    const Json& items = site.value();
    if (!items.empty() && std::ranges::any_of(site.schemas, &Schema::unique_items)) {
        Json longer = items;
        longer.push_back(items[0]);
        Json as_long = items;
        as_long.back() = items[0];
        variations.push_back({"with a repeated item", {longer, as_long}, "uniqueItems"});
    }
}

void add_object_variations(const Site& site, std::vector<Variation>& variations) {
    const auto is_closed = [](const Schema* schema) {
        const Schema* rest = schema->additional_properties ? schema->additional_properties
                                                           : schema->unevaluated_properties;
        return rest != nullptr && rest->allows_nothing;
    };
    if (std::ranges::any_of(site.schemas, is_closed)) {
        Json wider = site.value();
        wider["notInTheSpec"] = "sample";
        variations.push_back({"with an unknown property", {wider}, "additionalProperties"});
    }
    add_member_counts(site, variations);
    for (const Schema* schema : site.schemas) {
        for (const auto& [trigger, dependents] : schema->dependent_required) {
            add_dependents(site, trigger, dependents, variations);
        }
    }
}

}  // namespace specgate::inline contracts
