#include "specs/model/header_parts.h"

#include <algorithm>

#include "support/text.h"

namespace specgate::inline specs {
namespace {

std::string unquoted(std::string_view text) {
    if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) {
        return std::string(text);
    }
    std::string plain;
    for (size_t at = 1; at + 1 < text.size(); ++at) {
        at += text[at] == '\\' ? 1 : 0;
        plain += text[at];
    }
    return plain;
}

}  // namespace

std::vector<std::string> split_header(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    size_t start = 0;
    bool is_quoted = false;
    for (size_t at = 0; at < text.size(); ++at) {
        if (!is_quoted && separators.find(text[at]) != std::string_view::npos) {
            parts.emplace_back(trim(text.substr(start, at - start)));
            start = at + 1;
        }
        is_quoted = is_quoted != (text[at] == '"');
        at += is_quoted && text[at] == '\\' ? 1 : 0;
    }
    parts.emplace_back(trim(text.substr(start)));
    std::erase(parts, "");
    return parts;
}

std::vector<Attribute> attributes_of(std::string_view text, std::string_view separators) {
    std::vector<Attribute> attributes;
    for (const std::string_view part : split_header(text, separators)) {
        const size_t equals = std::min(part.find('='), part.size());
        attributes.push_back({lowercase(trim(part.substr(0, equals))),
                              unquoted(trim(part.substr(std::min(equals + 1, part.size()))))});
    }
    return attributes;
}

std::string attribute_of(std::string_view text, std::string_view name) {
    const std::vector<Attribute> attributes = attributes_of(text);
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? "" : found->value;
}

}  // namespace specgate::inline specs
