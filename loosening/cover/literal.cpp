#include "loosening/cover/literal.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "assertions/model/folding.h"

namespace specgate::inline loosening {
namespace {

std::optional<Json> json_of_map(const Term& map) {
    Json object = Json::object();
    for (const Term& entry : map->operands) {
        // What is spread into it may hold any key.
        if (!has_form(entry, Form::list) || !has_form(value_of(entry->operands[0]), Form::text)) {
            return std::nullopt;
        }
        object[value_of(entry->operands[0])->text] =
            json_of(entry->operands[1]).value_or(computed_value);
    }
    return object;
}

}  // namespace

std::optional<Json> json_of(const Term& term) {
    if (!term) {
        return std::nullopt;
    }
    const Term& value = value_of(term);
    switch (value->form) {
        case Form::null: return Json();
        case Form::boolean: return Json(value->number != 0);
        case Form::text: return Json(value->text);
        case Form::map: return json_of_map(value);
        case Form::list: {
            Json list = Json::array();
            for (const Term& item : value->operands) {
                list.push_back(json_of(item).value_or(computed_value));
            }
            return list;
        }
        default: break;
    }
    const std::optional<double> number = number_of(term);
    return number ? std::optional(json_number(*number)) : std::nullopt;
}

Json json_number(double number) {
    constexpr double largest_exact = 9e15;
    const bool is_whole = number == std::floor(number) && std::abs(number) < largest_exact;
    return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

}  // namespace specgate::inline loosening
