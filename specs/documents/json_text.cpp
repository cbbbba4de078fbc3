#include "specs/documents/json_text.h"

#include <algorithm>
#include <charconv>

#include <nlohmann/json.hpp>

#include "specs/documents/uri.h"
#include "support/text.h"

namespace specgate {
namespace {

bool is_deeper_than(const Json& value, int limit) {
    const auto is_too_deep = [&](const Json& child) { return is_deeper_than(child, limit - 1); };
    return value.is_structured() &&
           (limit == 0 || std::any_of(value.begin(), value.end(), is_too_deep));
}

}  // namespace

std::optional<Json> parse_json(std::string_view text) {
    Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    // The parser takes a zero byte for the end of the text.
    if (value.is_discarded() || is_deeper_than(value, max_json_depth) ||
        text.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    return value;
}

const Json* find_at(const Json& value, std::string_view pointer) {
    const Json* found = &value;
    for (const std::string& token : pointer_tokens(pointer)) {
        size_t index = SIZE_MAX;
        const char* end = token.data() + token.size();
        const bool is_index = std::from_chars(token.data(), end, index).ptr == end;
        if (found->is_array() && is_index && index < found->size()) {
            found = &(*found)[index];
        } else if (found->contains(token)) {
            found = &(*found)[token];
        } else {
            return nullptr;
        }
    }
    return found;
}

std::string compact_json(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string pretty_json(const Json& value) {
    return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string plain_text(const Json& value) {
    return value.is_string() ? value.get<std::string>() : compact_json(value);
}

std::string describe_value(const Json& value) {
    if (value.is_structured()) {
        return value.is_array() ? "a list" : "an object";
    }
    return compact_json(value.is_string() ? Json(abbreviate(plain_text(value), 60)) : value);
}

}  // namespace specgate
