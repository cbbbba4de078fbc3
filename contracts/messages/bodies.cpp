#include "contracts/messages/bodies.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "contracts/http/parameters.h"
#include "contracts/xml/writer.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/model/media_types.h"
#include "specs/schemas/schema.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

bool is_file_field(const Content& content, const std::string& name) {
    for (const Schema* schema : content.schema ? conjuncts_of(*content.schema) : Conjunction()) {
        if (const auto field = schema->properties.find(name); field != schema->properties.end()) {
            const Schema* items = field->second->items;
            return is_binary(items != nullptr ? *items : *field->second);
        }
    }
    return false;
}

std::string encode_part(const Content& content, const std::string& name, const Json& value) {
    const bool is_file = is_file_field(content, name);
    std::string media_type = is_file ? "application/octet-stream" : "";
    if (value.is_structured()) {
        media_type = "application/json";
    }
    if (const auto rules = content.field_encodings.find(name);
        rules != content.field_encodings.end() && !rules->second.media_type.empty()) {
        media_type = concrete_type({rules->second.media_type});
    }
    std::string part =
        "Content-Disposition: form-data; name=\"" + percent_encode(name, "[] ") + "\"";
    // Many services take only files whose names have an ending that they know.
    const bool is_plain = media_type == "application/octet-stream" || media_type == "text/plain";
    if (is_file) {
        part += is_plain ? "; filename=\"sample.txt\"" : "; filename=\"sample\"";
    }
    part += media_type.empty() ? "" : "\r\nContent-Type: " + media_type;
    return part + "\r\n\r\n" + plain_text(value) + "\r\n";
}

EncodedBody encode_multipart(const Content& content, const Json& object) {
    std::vector<std::string> parts;
    for (const auto& field : object.items()) {
        const Json& value = field.value();
        for (const Json& item : value.is_array() ? value : Json::array({value})) {
            parts.push_back(encode_part(content, field.key(), item));
        }
    }
    std::string boundary = "specgate-boundary";
    while (contains(join(parts, ""), boundary)) {
        boundary += "-x";
    }
    std::string bytes;
    for (const std::string& part : parts) {
        bytes.append("--").append(boundary).append("\r\n").append(part);
    }
    return {std::string(multipart) + "; boundary=" + boundary, bytes + "--" + boundary + "--"};
}

}  // namespace

std::string concrete_type(const Content& content) {
    const std::string essence = essence_of(content.media_type);
    if (!contains(essence, "*")) {
        return content.media_type;
    }
    if (essence.starts_with("text/") || essence.starts_with("image/")) {
        return essence.starts_with("text/") ? "text/plain" : "image/png";
    }
    const bool is_file = content.schema != nullptr && is_binary(*content.schema);
    return is_file ? "application/octet-stream" : "application/json";
}

std::string encode_form(const Json& object, const std::map<std::string, Encoding>& encodings) {
    std::vector<std::string> pairs;
    for (const auto& field : object.items()) {
        const auto rules = encodings.find(field.key());
        const Encoding encoding = rules == encodings.end() ? Encoding() : rules->second;
        for (std::string& pair : encode_as_pairs(field.key(), field.value(), encoding)) {
            pairs.push_back(std::move(pair));
        }
    }
    return join(pairs, "&");
}

std::optional<EncodedBody> encode_body(const Content& content, const Json& value) {
    const std::string media_type = concrete_type(content);
    if (is_json(media_type)) {
        return EncodedBody{media_type, compact_json(value)};
    }
    if (essence_of(media_type) == url_encoded && value.is_object()) {
        return EncodedBody{media_type, encode_form(value, content.field_encodings)};
    }
    if (essence_of(media_type) == multipart && value.is_object()) {
        return encode_multipart(content, value);
    }
    if (value.is_structured() && essence_of(media_type).ends_with("xml")) {
        return EncodedBody{media_type, write_xml(value, content.schema)};
    }
    // JSON is YAML too, and an empty value has no structure to lose.
    const bool can_be_json = value.empty() || contains(essence_of(media_type), "yaml");
    if ((value.is_structured() && !can_be_json) || media_type.starts_with("multipart/")) {
        return std::nullopt;
    }
    return EncodedBody{media_type, plain_text(value)};
}

std::string media_types_of(const std::vector<Content>& contents) {
    std::vector<std::string> types;
    std::ranges::transform(contents, std::back_inserter(types), &Content::media_type);
    return join(types, ", ");
}

std::string describe_wrong_type(const std::string& media_type,
                                const std::vector<Content>& contents) {
    const std::string found =
        media_type.empty() ? "no Content-Type" : "Content-Type " + abbreviate(media_type, 60);
    return "has " + found + ", expected " + media_types_of(contents);
}

int preference_of(const Content& content) {
    const std::string essence = essence_of(content.media_type);
    if (is_json(essence)) {
        return essence == "application/json" ? 0 : 1;
    }
    if (essence == url_encoded || essence == multipart) {
        return 2;
    }
    return contains(essence, "xml") ? 4 : 3;
}

bool is_empty_form(const Inputs& inputs) {
    const std::string type =
        inputs.content != nullptr ? essence_of(inputs.content->media_type) : "";
    return (type == url_encoded || type == multipart) && inputs.body.empty();
}

}  // namespace specgate::inline contracts
