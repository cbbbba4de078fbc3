#include "contracts/cases/hinted_values.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <set>
#include <string_view>

#include "contracts/http/names.h"
#include "contracts/values/own_values.h"
#include "specs/documents/json_text.h"
#include "specs/samples/sample.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

constexpr size_t max_hint_length = 40;

struct NamedText {
    std::string_view word;  // In the member's name or format.
    std::string_view text;
};

// What services commonly ask of a text, and a spec seldom says.
constexpr auto named_texts = std::to_array<NamedText>({
    {"password", "Vq7!kZr2-mXw9#Tb"},
    {"url", "https://example.com/sample"},
    {"urls", "https://example.com/sample"},
    {"uri", "https://example.com/sample"},
    {"uris", "https://example.com/sample"},
    {"base64", "c2FtcGxl"},
    {"content", "c2FtcGxl"},
    {"color", "#00aabb"},
    {"colour", "#00aabb"},
    {"algorithm", "hmac-sha256"},
    {"type", "json"},
    {"format", "json"},
    {"cron", "0 0 1 1 *"},
    {"duration", "1h"},
    {"interval", "1h"},
    {"time", "2100-01-01T00:00:00Z"},
    {"date", "2100-01-01"},
});

bool is_in_word(unsigned char byte) {
    return std::isalnum(byte) != 0 || contains("-_./+", std::string(1, static_cast<char>(byte)));
}

// The single words in quotes of any kind, and those that follow "one of".
std::vector<std::string> quoted_words(std::string text) {
    for (const char* quote : {"\"", "`", "“", "”", "‘", "’"}) {
        text = replace_all(std::move(text), quote, "'");
    }
    const size_t list = std::min(lowercase(text).find("one of"), text.size());
    const size_t list_end = text.find_first_of("])\n", list);
    std::vector<std::string> quoted;
    std::vector<std::string> listed;
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = start;
        while (end < text.size() && is_in_word(text[end])) {
            ++end;
        }
        const std::string word = text.substr(start, end - start);
        if (word.empty() || word.size() > max_hint_length) {
            continue;
        }
        if (start > 0 && text[start - 1] == '\'' && end < text.size() && text[end] == '\'') {
            quoted.push_back(word);
        } else if (start > list + std::string_view("one of").size() && start < list_end &&
                   word != "or") {
            listed.push_back(word.substr(0, word.find_last_not_of('.') + 1));
        }
    }
    quoted.insert(quoted.end(), listed.begin(), listed.end());
    return quoted;
}

std::vector<Json> texts_by_name(const std::string& name) {
    const std::vector<std::string> words = split_words(name);
    std::vector<Json> texts;
    for (const NamedText& named : named_texts) {
        if (std::ranges::count(words, named.word) > 0) {
            texts.emplace_back(named.text);
        }
    }
    return texts;
}

void add_sample(const Conjunction& schemas, const SampleRules& rules, std::vector<Json>& values) {
    if (std::optional<Json> value =
            schemas.empty() ? std::nullopt : sample(*schemas.front(), rules)) {
        values.push_back(std::move(*value));
    }
}

// A map gets the keys that are quoted, or else the complaint's last word: "missing option: url".
Json with_hinted_keys(Json map, const Conjunction& schemas, const std::string& complaint) {
    std::vector<std::string> keys = described_values(schemas);
    const std::vector<std::string> quoted = quoted_words(complaint);
    keys.insert(keys.end(), quoted.begin(), quoted.end());
    if (keys.empty()) {
        keys.push_back(complaint.substr(complaint.find_last_of(" \n") + 1));
    }
    for (const std::string& key : keys) {
        const std::vector<Json> texts = texts_by_name(key);
        if (!key.empty() && !map.contains(key)) {
            map[key] = texts.empty() ? Json("sample") : texts.back();
        }
    }
    return map;
}

std::vector<Json> values_for(const Inputs& inputs, const Place& place,
                             const std::string& complaint) {
    const Conjunction schemas = schemas_at(inputs, place);
    const std::string name = name_of(place);
    if (const std::optional<Json> listed = listed_values(schemas)) {
        return listed->get<std::vector<Json>>();
    }
    std::vector<Json> values;
    const bool is_identity = names_an_identity(name) && !names_an_id(name);
    for (const std::string& word : described_values(schemas)) {
        values.emplace_back(is_identity ? unique_part(0) + word : word);
    }
    const std::set<std::string> siblings = property_names(schemas_at(inputs, parent_of(place)));
    for (const std::string& word :
         is_identity ? std::vector<std::string>() : quoted_words(complaint)) {
        if (!siblings.contains(word) && !word.starts_with("sample")) {
            values.emplace_back(word);
        }
    }
    if (!is_identity && any_has_type(schemas, Type::string) && contains(complaint, "JSON")) {
        values.emplace_back("{}");  // The text is to hold a document.
    }
    if (std::ranges::any_of(schemas,
                            [](const Schema* schema) { return !schema->examples.empty(); })) {
        add_sample(schemas, {.direction = Direction::request, .name = name}, values);
    }
    const std::vector<Json> texts = texts_by_name(name + " " + format_of(schemas));
    values.insert(values.end(), texts.begin(), texts.end());
    // A list of lists may have no end.
    if (any_has_type(schemas, Type::array) && !place.pointer.ends_with("/0")) {
        for (const Json& item : values_for(inputs, child_of(place, "0"), complaint)) {
            values.push_back(Json::array({item}));
        }
    } else if (any_has_type(schemas, Type::object) && property_names(schemas).empty()) {
        const Json* map = find_value(inputs, place);
        values.push_back(
            with_hinted_keys(map && map->is_object() ? *map : Json::object(), schemas, complaint));
    } else if (any_has_type(schemas, Type::boolean)) {
        values.insert(values.end(), {Json(true), Json(false)});
    }
    add_sample(schemas, {.direction = Direction::request, .name = name}, values);
    if (!is_identity) {
        add_sample(schemas,
                   {.direction = Direction::request, .name = name, .look = Look::realistic},
                   values);
    }
    add_sample(schemas, {.direction = Direction::request, .fill = Fill::all, .name = name}, values);
    return values;
}

}  // namespace

std::vector<std::string> described_values(const std::vector<const Schema*>& schemas) {
    std::vector<std::string> words;
    for (const Schema* schema : schemas) {
        if (schema->source && schema->source["description"].is_text()) {
            const std::vector<std::string> own = quoted_words(schema->source["description"].text());
            words.insert(words.end(), own.begin(), own.end());
        }
    }
    return words;
}

bool has_common_form(const std::string& name) {
    return !texts_by_name(name).empty();
}

std::vector<Json> hinted_values(const Inputs& inputs, const Place& member,
                                const std::string& complaint) {
    const Conjunction schemas = schemas_at(inputs, member);
    const Json* present = find_value(inputs, member);
    std::vector<Json> values;
    for (const Json& value : values_for(inputs, member, complaint)) {
        const bool is_new =
            (present == nullptr || *present != value) && std::ranges::count(values, value) == 0;
        if (is_new &&
            (schemas.empty() || is_valid(*schemas.front(), value, {Direction::request}))) {
            values.push_back(value);
        }
    }
    return values;
}

}  // namespace specgate::inline contracts
