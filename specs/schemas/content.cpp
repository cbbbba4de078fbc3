#include "specs/schemas/content.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/formats.h"
#include "support/base64.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

std::optional<std::string> decode_quoted_printable(const std::string& text) {
    static const Pattern shape(R"(^([\t\r\n -<>-~]|=[0-9A-F]{2}|=\r\n)*+$)");
    if (!shape.matches(text)) {
        return std::nullopt;
    }
    const std::string escaped = replace_all(replace_all(text, "%", "=25"), "=\r\n", "");
    return percent_decode(replace_all(escaped, "=", "%"));
}

}  // namespace

bool has_content(const Schema& schema, const std::string& text, const EvaluationRules& rules) {
    std::optional<std::string> bytes = text;
    if (schema.content_encoding == "base64") {
        bytes = text_has_format("byte", text) ? from_base64(text) : std::nullopt;
    } else if (schema.content_encoding == "quoted-printable") {
        bytes = decode_quoted_printable(text);
    } else if (!schema.content_encoding.empty()) {
        return true;
    }
    if (!bytes || !contains(schema.content_media_type, "json")) {
        return bytes.has_value();
    }
    const std::optional<Json> document = parse_json(*bytes);
    return document &&
           (schema.content_schema == nullptr || is_valid(*schema.content_schema, *document, rules));
}

std::string encode_content(const Schema& schema, const std::string& bytes) {
    if (schema.content_encoding == "quoted-printable") {
        return replace_all(percent_encode(bytes, " \"{}[]:,"), "%", "=");
    }
    return schema.content_encoding == "base64" ? base64(bytes) : bytes;
}

std::string describe_content(const Schema& schema) {
    return fmt::format(
        "{}content{}{}", schema.content_media_type.empty() ? "" : schema.content_media_type + " ",
        schema.content_encoding.empty() ? "" : " in " + schema.content_encoding,
        schema.content_schema == nullptr
            ? ""
            : " with the schema " +
                  abbreviate(compact_json(schema.content_schema->source.value()), 60));
}

}  // namespace specgate::inline specs
