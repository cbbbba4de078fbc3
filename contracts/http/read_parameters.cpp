#include "contracts/http/read_parameters.h"

#include <algorithm>

#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

using Texts = std::vector<std::string>;
using Unescape = std::string (*)(std::string_view);

constexpr size_t max_deep_levels = 32;

std::string unescaped(std::string_view text) {
    return repair_utf8(percent_decode(text));
}

std::string trimmed(std::string_view text) {
    return std::string(trim(text));
}

std::string verbatim(std::string_view text) {
    return std::string(text);
}

Json read_scalar(const std::string& text) {
    const std::string word = lowercase(text);
    if (word == "true" || word == "false") {
        return word == "true";
    }
    const Json number = trim(text) == text ? parse_json(text).value_or(nullptr) : nullptr;
    return number.is_number() ? number : Json(text);
}

// A list escapes every rule for text, so it is read only where the type asks for one.
Json nearest(const std::vector<Json>& readings, const Conjunction& schemas) {
    const auto is_wrong_type = [](const Mismatch& mismatch) {
        return mismatch.pointer.empty() &&
               (mismatch.keyword == "type" || mismatch.keyword == "anyOf" ||
                mismatch.keyword == "oneOf");
    };
    const auto distance = [&](const Json& reading) {
        std::tuple<size_t, bool, size_t> sum{0, reading.is_structured(), 0};
        for (const Schema* schema : schemas) {
            const auto mismatches = schema ? evaluate(*schema, reading) : std::vector<Mismatch>();
            std::get<0>(sum) += std::ranges::count_if(mismatches, is_wrong_type);
            std::get<2>(sum) += mismatches.size();
        }
        return sum;
    };
    return *std::ranges::min_element(readings, {}, distance);
}

// Adds the list that the pieces make, and the object if they are keys and values in turn.
void add_structures(const Texts& pieces, Unescape unescape, std::vector<Json>& readings) {
    Json list = Json::array();
    for (const std::string& piece : pieces) {
        list.push_back(unescape(piece));
    }
    readings.push_back(list);
    if (list.size() % 2 == 0) {
        Json& object = readings.emplace_back(Json::object());
        for (size_t index = 0; index < list.size(); index += 2) {
            object[list[index].get<std::string>()] = list[index + 1];
        }
    }
}

char delimiter_of(const Encoding& encoding) {
    switch (encoding.style) {
        case Style::space_delimited: return ' ';
        case Style::pipe_delimited: return '|';
        case Style::tab_delimited: return '\t';
        case Style::label: return encoding.explode ? '.' : ',';
        default: return ',';
    }
}

// Every shape that one text may have. Many clients escape the delimiters too.
std::vector<Json> readings_of(const std::string& text, const Encoding& encoding,
                              Unescape unescape) {
    const char delimiter = delimiter_of(encoding);
    std::vector<Json> readings{unescape(text)};
    if (text.empty()) {
        return {"", Json::array(), Json::array({""}), Json::object()};
    }
    if (encoding.explode && contains(text, "=")) {
        add_structures(split(replace_all(text, "=", {&delimiter, 1}), delimiter), unescape,
                       readings);
        readings.erase(readings.begin() + 1);  // In a list, "=" is no delimiter.
    }
    // The other delimiters cannot travel unescaped.
    if (delimiter == ',' || delimiter == '.') {
        add_structures(split(text, delimiter), unescape, readings);
    }
    add_structures(split(unescape(text), delimiter), verbatim, readings);
    return readings;
}

Json choose(std::vector<Json> readings, const Schema* schema) {
    for (Json& reading : readings) {
        // The text as a whole is no list of one: "a,b,c" has three items.
        Json typed = with_types(reading, {schema});
        if (typed.is_array() == reading.is_array()) {
            reading = std::move(typed);
        }
    }
    return nearest(readings, {schema});
}

// A repeated name makes a list.
void add_text(Json& slot, std::string text) {
    if (slot.is_string()) {
        slot = Json::array({slot});
    }
    if (slot.is_array()) {
        slot.push_back(std::move(text));
    } else {
        slot = std::move(text);
    }
}

// Keys that count up from 0 are a list's.
void turn_into_lists(Json& value) {
    if (!value.is_object()) {
        return;
    }
    std::ranges::for_each(value, turn_into_lists);
    Json list = Json::array();
    while (value.contains(std::to_string(list.size()))) {
        list.push_back(value[std::to_string(list.size())]);
    }
    value = list.size() == value.size() ? list : value;
}

// "filter[size][max]=5"
Json deep_texts(const std::vector<Pair>& pairs, const std::string& name,
                std::set<std::string>& claimed) {
    Json texts;
    for (const Pair& pair : pairs) {
        if (pair.name != name && !pair.name.starts_with(name + "[")) {
            continue;
        }
        claimed.insert(pair.name);
        Texts keys = split(replace_all(pair.name.substr(name.size()), "]", ""), '[');
        std::erase(keys, "");
        keys.resize(std::min(keys.size(), max_deep_levels));
        Json* slot = &texts;
        for (const std::string& key : keys) {
            *slot = slot->is_object() ? std::move(*slot) : Json::object();
            slot = &(*slot)[key];
        }
        add_text(*slot, unescaped(pair.value));
    }
    turn_into_lists(texts);
    return texts;
}

// An exploded object's members are pairs of their own.
Json exploded_texts(const std::vector<Pair>& pairs, const Schema* schema,
                    std::set<std::string>& claimed) {
    const std::vector<const Schema*> schemas = with_alternatives({schema});
    const std::set<std::string> names = property_names(schemas);
    const bool is_map = names.empty() && any_has_type(schemas, Type::object);
    Json texts;
    for (const Pair& pair : pairs) {
        if (is_map ? !claimed.contains(pair.name) : names.contains(pair.name)) {
            add_text(texts[pair.name], unescaped(pair.value));
        }
    }
    for (auto member = texts.begin(); member != texts.end(); ++member) {
        claimed.insert(member.key());
    }
    return texts;
}

Json typed_scalar(const std::string& text, const Conjunction& schemas) {
    std::vector<Json> readings{text, text.empty() ? Json() : read_scalar(text)};
    // One pair is a list of one, where a list is what the schema asks for.
    const std::vector<const Schema*> possible = with_alternatives(schemas);
    if (any_has_type(possible, Type::array)) {
        const Json item = nearest(readings, schemas_of_item(possible, 0));
        readings.push_back(Json::array({item}));
    }
    return nearest(readings, schemas);
}

}  // namespace

Json with_types(const Json& texts, const Conjunction& schemas) {
    if (texts.is_primitive()) {
        return texts.is_string() ? typed_scalar(texts.get<std::string>(), schemas) : texts;
    }
    const std::vector<const Schema*> possible = with_alternatives(schemas);
    Json typed = texts;
    size_t index = 0;
    for (auto child = typed.begin(); child != typed.end(); ++child, ++index) {
        *child = with_types(*child, typed.is_array() ? schemas_of_item(possible, index)
                                                     : schemas_of_member(possible, child.key()));
    }
    return typed;
}

Json decode_text_value(const std::string& text, const Schema& schema, const Encoding& encoding) {
    if (is_json(encoding.media_type)) {
        return parse_json(text).value_or(text);
    }
    std::vector<Json> readings = readings_of(text, encoding, trimmed);
    readings[0] = text;
    return choose(std::move(readings), &schema);
}

std::optional<Json> decode_path_value(const std::string& text, const Parameter& parameter) {
    const Encoding& encoding = parameter.encoding;
    if (is_json(encoding.media_type)) {
        return parse_json(unescaped(text)).value_or(unescaped(text));
    }
    if (encoding.style == Style::matrix) {
        std::set<std::string> claimed;
        return text.starts_with(';') ? decode_pairs(split_pairs(text, ';'), parameter, claimed)
                                     : std::nullopt;
    }
    const size_t prefix = encoding.style == Style::label ? 1 : 0;
    if (prefix > 0 && !text.starts_with('.')) {
        return std::nullopt;
    }
    // Most ids are plain text, which has one reading.
    if (parameter.schema != nullptr && parameter.schema->types == std::vector{Type::string}) {
        return unescaped(text.substr(prefix));
    }
    return choose(readings_of(text.substr(prefix), encoding, unescaped), parameter.schema);
}

std::vector<Pair> split_pairs(std::string_view text, char separator) {
    const std::string spaced = replace_all(std::string(text), "+", separator == '&' ? "%20" : "+");
    std::vector<Pair> pairs;
    for (const std::string& piece : split(spaced, separator)) {
        const size_t equals = std::min(piece.find('='), piece.size());
        if (!trim(piece).empty()) {
            pairs.push_back({unescaped(trim(piece.substr(0, equals))),
                             piece.substr(std::min(equals + 1, piece.size()))});
        }
    }
    return pairs;
}

std::optional<Json> decode_pairs(const std::vector<Pair>& pairs, const Parameter& parameter,
                                 std::set<std::string>& claimed) {
    const Encoding& encoding = parameter.encoding;
    claimed.insert(parameter.name);
    std::vector<Pair> own;
    std::ranges::copy_if(pairs, std::back_inserter(own),
                         [&](const Pair& pair) { return pair.name == parameter.name; });
    if (own.size() == 1 && is_json(encoding.media_type)) {
        return parse_json(unescaped(own[0].value)).value_or(unescaped(own[0].value));
    }
    if (own.size() == 1 && !encoding.explode && encoding.style != Style::deep_object) {
        return choose(readings_of(own[0].value, encoding, unescaped), parameter.schema);
    }
    Json texts;
    if (encoding.style == Style::deep_object || !own.empty()) {
        texts =
            deep_texts(encoding.style == Style::deep_object ? pairs : own, parameter.name, claimed);
    } else if (encoding.explode && encoding.media_type.empty()) {
        texts = exploded_texts(pairs, parameter.schema, claimed);
    }
    return texts.is_null() ? std::nullopt : std::optional(with_types(texts, {parameter.schema}));
}

}  // namespace specgate::inline contracts
