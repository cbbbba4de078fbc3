// Types, null, booleans and enums.
#include <algorithm>

#include "contracts/cases/variation.h"
#include "specs/documents/json_text.h"
#include "specs/samples/scalars.h"
#include "specs/schemas/children.h"
#include "specs/schemas/values.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// Only values that no framework converts: "5" for a number, or 5 for a text, is widely accepted
// and does no harm.
void add_wrong_types(const Site& site, std::vector<Variation>& variations) {
    const Json& value = site.value();
    const std::string text =
        std::string(value.is_array() || value.is_object() ? "not-an-" : "not-a-") +
        value.type_name();
    if (site.is_in_json()) {
        variations.push_back(
            {"of wrong type", {text, Json{{"not", "text"}}, Json::array({7})}, "type"});
    } else if (value.is_number() || value.is_boolean()) {
        variations.push_back({"of wrong type", {text}, "type"});
    }
}

// Many decoders take null for "absent", so it is a fault only where absence is one.
void add_null(const Site& site, std::vector<Variation>& variations) {
    if (!site.is_in_json() || site.place.pointer.empty() || site.presence == Presence::branch) {
        return;
    }
    const auto names_null = [](const Schema* schema) {
        return schema->nullable || std::ranges::count(schema->types, Type::null) > 0 ||
               (schema->enumeration != nullptr &&
                std::ranges::count(*schema->enumeration, nullptr) > 0);
    };
    if (std::ranges::any_of(with_alternatives(site.schemas), names_null)) {
        variations.push_back({.name = "is null", .candidates = {Json()}, .is_described = true});
    } else if (site.presence == Presence::required) {
        variations.push_back({"is null", {Json()}, "type"});
    }
}

// The first keeps the length and the letters that a pattern is likely to ask for.
std::vector<Json> outsiders(const Json& listed) {
    const Json& last = *std::max_element(listed.begin(), listed.end());
    if (last.is_number()) {
        const Json& first = *std::min_element(listed.begin(), listed.end());
        const auto step = [](const Json& number, int by) {
            return number.is_number_integer() ? to_number(exact(number) + by)
                                              : Json(number.get<double>() + by);
        };
        return {step(last, 1), step(first.is_number() ? first : last, -1)};
    }
    if (last.is_boolean()) {
        return {!last.get<bool>()};
    }
    const size_t length = std::max<size_t>(plain_text(last).size(), 1);
    return {"not-listed", std::string(length, 'z'), std::string(length, 'Z'),
            std::string(length, '9')};
}

}  // namespace

void add_choice_variations(const Site& site, std::vector<Variation>& variations) {
    const std::optional<Json> listed = listed_values(site.schemas);
    const Json choices =
        listed.value_or(site.value().is_boolean() ? Json{true, false} : Json::array());
    for (const Json& choice : choices) {
        if (choices.size() > 1 && !choice.is_null()) {
            const std::string text = plain_text(choice);
            variations.push_back({.name = "is " + (text.empty() ? "empty" : abbreviate(text, 60)),
                                  .candidates = {choice},
                                  .is_described = true});
        }
    }
    add_null(site, variations);
    if (listed) {
        variations.push_back({"outside enum", outsiders(*listed), "enum"});
    }
    if (site.presence != Presence::branch && format_of(site.schemas) != "binary") {
        add_wrong_types(site, variations);
    }
}

}  // namespace specgate::inline contracts
