#include "mocks/answers/body_writer.h"

#include <algorithm>

#include <fmt/format.h>

#include "contracts/http/charsets.h"
#include "contracts/http/read_sequence.h"
#include "contracts/xml/writer.h"
#include "specs/documents/json_text.h"
#include "specs/model/header_parts.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view one_grey_pixel =
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9b\x55"
    "\0\0\0\nIDAT\x78\x9c\x63\x68\0\0\0\x82\0\x81\x77\xcd\x72\xb6\0\0\0\0IEND\xae\x42\x60\x82"sv;

std::string write_event(const Json& item, const Content& content) {
    const Conjunction possible = with_alternatives({content.schema});
    const bool has_fields =
        item.is_object() &&
        describes_event_fields(any_has_type(possible, Type::array) ? schemas_of_item(possible, 0)
                                                                   : possible);
    const Json fields = has_fields ? item : Json{{"data", item}};
    std::string text;
    for (const auto& field : fields.items()) {
        for (const std::string& line : split(plain_text(field.value()), '\n')) {
            text += field.key() + ": " + line + "\n";
        }
    }
    return text + "\n";
}

std::string write_sequence(const Reply& reply, const std::string& essence) {
    std::string text;
    for (const Json& item : as_list(reply.value)) {
        text += essence == event_stream
                    ? write_event(item, *reply.content)
                    : (essence.ends_with("seq") ? "\x1E" : "") + compact_json(item) + "\n";
    }
    return text;
}

EncodedBody write_parts(const Reply& reply) {
    const std::string boundary = "specgate-boundary";
    std::string text;
    for (const Json& item : as_list(reply.value)) {
        text += fmt::format("--{}\r\nContent-Type: {}\r\n\r\n{}\r\n", boundary,
                            item.is_string() ? "text/plain" : "application/json", plain_text(item));
    }
    return {essence_of(reply.media_type) + "; boundary=" + boundary, text + "--" + boundary + "--"};
}

std::string write_row(const std::vector<std::string>& cells) {
    std::vector<std::string> quoted;
    for (const std::string& cell : cells) {
        const bool is_plain = cell.find_first_of(",\"\r\n") == std::string::npos;
        quoted.push_back(is_plain ? cell : "\"" + replace_all(cell, "\"", "\"\"") + "\"");
    }
    return join(quoted, ",") + "\r\n";
}

std::string write_table(const Json& rows) {
    std::vector<std::string> columns;
    for (const Json& row : rows) {
        for (const auto& cell : row.items()) {
            if (std::ranges::count(columns, cell.key()) == 0) {
                columns.push_back(cell.key());
            }
        }
    }
    std::string text = !rows.empty() && rows[0].is_object() ? write_row(columns) : "";
    for (const Json& row : rows) {
        std::vector<std::string> cells(columns.size());
        for (const auto& cell : row.items()) {
            cells[std::ranges::find(columns, cell.key()) - columns.begin()] =
                cell.value().is_null() ? "" : plain_text(cell.value());
        }
        text += write_row(cells);
    }
    return text;
}

EncodedBody write_as_utf8(const Reply& reply) {
    const std::string& type = reply.media_type;
    const std::string essence = essence_of(type);
    const Json& value = reply.value;
    const Schema* schema = reply.content->schema;
    const bool is_made_up = reply.provenance == Provenance::generated;
    const bool has_items =
        reply.content->is_sequence || essence == event_stream || is_json_sequence(essence);
    if (is_json(essence) && !has_items) {
        return {type, compact_json(value)};
    }
    if (value.is_string() && !is_made_up &&
        (!is_xml(essence) || trim(plain_text(value)).starts_with('<'))) {
        return {type, plain_text(value)};
    }
    if (has_items && essence.starts_with("multipart/")) {
        return write_parts(reply);
    }
    if (has_items) {
        return {type, write_sequence(reply, essence)};
    }
    if (is_xml(essence)) {
        return {type, write_xml(value, schema)};
    }
    if (essence == "text/csv" && value.is_structured()) {
        return {type, write_table(as_list(value))};
    }
    if (essence == "image/png" && (schema == nullptr || is_binary(*schema))) {
        return {type, std::string(one_grey_pixel)};
    }
    Content concrete = *reply.content;
    concrete.media_type = type;
    return encode_body(concrete, value).value_or(EncodedBody{type, compact_json(value)});
}

}  // namespace

EncodedBody write_body(const Reply& reply) {
    EncodedBody body = write_as_utf8(reply);
    const std::string& type = body.media_type;
    if (contains(type, ";") && (is_xml(type) || essence_of(type).starts_with("text/"))) {
        body.bytes = encode_charset(body.bytes, attribute_of(type, "charset"));
    }
    return body;
}

}  // namespace specgate::mocks
