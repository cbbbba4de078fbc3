#include "contracts/http/parameters.h"

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/model/media_types.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

using Escape = std::string (*)(const std::string&);

std::string escaped(const std::string& text) {
    return percent_encode(text);
}

std::string as_written(const std::string& text) {
    return text;
}

std::string text_of(const Json& value) {
    // JSON takes 7.0 for an integer, but a service that parses a path or a query does not.
    const std::string text = value.is_null() ? "" : plain_text(value);
    return value.is_number() && text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

// A value that has a media type is one piece of text, whatever its structure.
Json as_written(const Json& value, const Encoding& encoding) {
    return is_json(encoding.media_type) ? Json(compact_json(value)) : value;
}

std::string written_delimiter(Style style, Escape escape) {
    switch (style) {
        case Style::space_delimited: return escape(" ");
        case Style::pipe_delimited: return escape("|");
        case Style::tab_delimited: return escape("\t");
        default: return ",";
    }
}

// A list's items, or an object's keys and values: as "key=value" if exploded, else in turn.
std::vector<std::string> pieces_of(const Json& value, const Encoding& encoding, Escape escape) {
    if (value.is_primitive()) {
        return {escape(text_of(value))};
    }
    std::vector<std::string> pieces;
    for (auto child = value.begin(); child != value.end(); ++child) {
        const std::string key =
            value.is_object()
                ? escape(child.key()) +
                      (encoding.explode ? "=" : written_delimiter(encoding.style, escape))
                : "";
        pieces.push_back(key + escape(text_of(*child)));
    }
    return pieces;
}

void add_deep_pairs(const std::string& name, const Json& value, std::vector<std::string>& pairs) {
    if (value.is_primitive()) {
        pairs.push_back(escaped(name) + "=" + escaped(text_of(value)));
        return;
    }
    for (const auto& child : value.items()) {
        add_deep_pairs(name + "[" + child.key() + "]", child.value(), pairs);
    }
}

}  // namespace

std::string encode_in_path(const std::string& name, const Json& value, const Encoding& encoding) {
    if (encoding.style == Style::matrix) {
        return ";" + join(encode_as_pairs(name, value, encoding), ";");
    }
    const auto pieces = pieces_of(as_written(value, encoding), encoding, escaped);
    if (encoding.style == Style::label) {
        return "." + join(pieces, encoding.explode ? "." : ",");
    }
    return join(pieces, written_delimiter(encoding.style, escaped));
}

std::vector<std::string> encode_as_pairs(const std::string& name, const Json& value,
                                         const Encoding& encoding) {
    const Json written = as_written(value, encoding);
    std::vector<std::string> pairs;
    if (encoding.style == Style::deep_object) {
        add_deep_pairs(name, written, pairs);
        return pairs;
    }
    pairs = pieces_of(written, encoding, escaped);
    if (!encoding.explode) {
        return {escaped(name) + "=" + join(pairs, written_delimiter(encoding.style, escaped))};
    }
    for (std::string& pair : pairs) {
        pair.insert(0, written.is_object() ? "" : escaped(name) + "=");
    }
    return pairs;
}

std::string encode_in_header(const Json& value, const Encoding& encoding) {
    return join(pieces_of(as_written(value, encoding), encoding, as_written),
                written_delimiter(encoding.style, as_written));
}

}  // namespace specgate::inline contracts
