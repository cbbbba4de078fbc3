#include "contracts/xml/scalars.h"

#include <algorithm>

#include "contracts/http/read_parameters.h"
#include "contracts/xml/members.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// XML Schema also writes numbers as "+5", "007", ".5" and "5.".
std::optional<Json> read_number(std::string text) {
    static const Pattern is_number(R"(^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$)");
    if (!is_number.matches(text)) {
        return std::nullopt;
    }
    const std::string sign = text[0] == '-' ? "-" : "";
    text.erase(0, text.find_first_not_of("+-0"));
    if (std::isdigit(text[0]) == 0) {
        text.insert(text.begin(), '0');
    }
    if (const size_t point = text.find('.');
        point != std::string::npos && std::isdigit(text[point + 1]) == 0) {
        text.erase(point, 1);
    }
    return parse_json(sign + text);
}

}  // namespace

Json read_xml_text(const std::string& text, const Conjunction& schemas) {
    if (meets_all(text, schemas)) {
        return text;
    }
    const std::string word(trim(text));
    const Conjunction possible = with_alternatives(schemas);
    if (any_has_type(possible, Type::boolean) && (word == "0" || word == "1")) {
        return word == "1";
    }
    const std::optional<Json> number = read_number(word);
    const bool is_respelt = number && !any_has_type(possible, Type::string);
    const Json typed = is_respelt ? *number : with_types(word, schemas);
    return typed.is_array() || (word.empty() && !meets_all(typed, schemas)) ? Json(word) : typed;
}

Json read_xml_attribute(const std::string& text, const Conjunction& schemas) {
    const Conjunction possible = with_alternatives(schemas);
    if (!may_be_list(possible) && !may_be_object(possible)) {
        return read_xml_text(text, schemas);
    }
    if (const std::optional<Json> parsed = parse_json(text); parsed && parsed->is_structured()) {
        return *parsed;
    }
    Json words = Json::array();
    for (const std::string& word : split(text, ' ')) {
        if (!word.empty()) {
            words.push_back(read_xml_text(word, schemas_of_item(possible, words.size())));
        }
    }
    return may_be_list(possible) ? words : read_xml_text(text, schemas);
}

bool meets_all(const Json& value, const Conjunction& schemas, Direction direction) {
    return std::ranges::all_of(
        schemas, [&](const Schema* schema) { return is_valid(*schema, value, {direction}); });
}

}  // namespace specgate::inline contracts
