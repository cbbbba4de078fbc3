#include "contracts/http/read_sequence.h"

#include <algorithm>

#include "contracts/http/read_parameters.h"
#include "specs/documents/json_text.h"
#include "specs/model/header_parts.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

using Row = std::vector<std::string>;

bool is_event_field(const std::string& name) {
    return name == "data" || name == "event" || name == "id" || name == "retry";
}

// Text where the schemas allow that, and otherwise the JSON or the number that it spells.
Json value_in(const std::string& text, const Conjunction& schemas) {
    const Conjunction possible = with_alternatives(schemas);
    const bool wants_structure = any_has_type(possible, Type::object) ||
                                 any_has_type(possible, Type::array) ||
                                 !property_names(possible).empty();
    const std::optional<Json> parsed = wants_structure ? parse_json(text) : std::nullopt;
    return parsed && parsed->is_structured() ? *parsed : with_types(text, schemas);
}

Json item_of(const std::map<std::string, std::string>& fields, const Conjunction& item) {
    if (!describes_event_fields(item)) {
        return value_in(fields.at("data"), item);
    }
    Json event = Json::object();
    for (const auto& [name, text] : fields) {
        const Conjunction own = schemas_of_member(with_alternatives(item), name);
        event[name] = value_in(text, own);
    }
    return event;
}

std::vector<Row> split_rows(const std::string& text) {
    std::vector<Row> rows{{""}};
    bool is_quoted = false;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"' && (is_quoted || rows.back().back().empty())) {
            const bool is_doubled = is_quoted && text[at + 1] == '"';
            rows.back().back() += is_doubled ? "\"" : "";
            at += is_doubled ? 1 : 0;
            is_quoted = is_doubled || !is_quoted;
        } else if (text[at] == ',' && !is_quoted) {
            rows.back().emplace_back();
        } else if (text[at] == '\n' && !is_quoted) {
            rows.push_back({""});
        } else {
            rows.back().back() += text[at];
        }
    }
    std::erase(rows, Row{""});
    return rows;
}

}  // namespace

std::optional<Json> parse_json_sequence(const std::string& body) {
    Json items = Json::array();
    for (const std::string& text : split(body, body.starts_with('\x1E') ? '\x1E' : '\n')) {
        if (std::optional<Json> item = parse_json(text)) {
            items.push_back(std::move(*item));
        } else if (!trim(text).empty()) {
            return std::nullopt;
        }
    }
    return items;
}

bool describes_event_fields(const Conjunction& item) {
    const std::set<std::string> names = property_names(with_alternatives(item));
    return (names.contains("data") || names.contains("event")) &&
           std::ranges::all_of(names, is_event_field);
}

// As in a browser, comments, unknown fields and blocks without data are passed over.
std::optional<Json> parse_events(const std::string& body, const Conjunction& item) {
    Json events = Json::array();
    std::map<std::string, std::string> fields;
    bool has_other_lines = false;
    for (const std::string& line : split(repair_utf8(decode_text(body)) + "\n\n", '\n')) {
        const size_t colon = std::min(line.find(':'), line.size());
        const std::string name = line.substr(0, colon);
        std::string text = line.substr(std::min(colon + 1, line.size()));
        text.erase(0, text.starts_with(' ') ? 1 : 0);
        if (line.empty()) {
            if (fields.contains("data")) {
                events.push_back(item_of(fields, item));
            }
            fields.clear();
        } else if (name == "data" && fields.contains(name)) {
            fields[name] += "\n" + text;
        } else if (is_event_field(name)) {
            fields[name] = text;
        } else {
            has_other_lines = has_other_lines || !trim(name).empty();
        }
    }
    return events.empty() && has_other_lines ? std::nullopt : std::optional(std::move(events));
}

std::optional<Json> parse_table(const std::string& text, const Conjunction& item) {
    const std::vector<Row> rows = split_rows(decode_text(text));
    const Conjunction possible = with_alternatives(item);
    const std::set<std::string> described = property_names(possible);
    const auto is_described = [&](const std::string& name) { return described.contains(name); };
    if (!rows.empty() && std::ranges::none_of(rows[0], is_described)) {
        return std::nullopt;
    }
    Json objects = Json::array();
    for (size_t index = 1; index < rows.size(); ++index) {
        Json& object = objects.emplace_back(Json::object());
        for (size_t column = 0; column < std::min(rows[0].size(), rows[index].size()); ++column) {
            const std::string& name = rows[0][column];
            const auto is_required = [&](const Schema* schema) {
                return std::ranges::count(schema->required, name) > 0;
            };
            if (!rows[index][column].empty() || std::ranges::any_of(possible, is_required)) {
                object[name] = value_in(rows[index][column], schemas_of_member(possible, name));
            }
        }
    }
    return objects;
}

size_t length_of_whole_items(const std::string& body, std::string_view media_type) {
    if (essence_of(media_type) == event_stream) {
        size_t length = 0;
        for (const std::string_view gap : {"\n\n", "\r\r", "\n\r"}) {
            const size_t at = body.rfind(gap);
            length = at == std::string::npos ? length : std::max(length, at + gap.size());
        }
        return length;
    }
    if (essence_of(media_type).starts_with("multipart/")) {
        const std::string delimiter = "\r\n--" + attribute_of(media_type, "boundary");
        const size_t at = body.rfind(delimiter);
        return at == std::string::npos ? 0 : at + delimiter.size();
    }
    // A record of RFC 7464 may span lines, so only the next one's start or its own sense ends it.
    const size_t last = body.starts_with('\x1E') ? body.rfind('\x1E') : std::string::npos;
    if (last != std::string::npos) {
        return body.ends_with('\n') && parse_json(body.substr(last + 1)) ? body.size() : last;
    }
    return body.rfind('\n') + 1;
}

bool has_whole_item(const std::string& body, std::string_view media_type) {
    const std::string_view whole(body.data(), length_of_whole_items(body, media_type));
    return essence_of(media_type) == event_stream ? contains(whole, "data") : !trim(whole).empty();
}

}  // namespace specgate::inline contracts
