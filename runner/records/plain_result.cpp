#include "runner/records/plain_result.h"

#include <algorithm>
#include <charconv>

#include "support/json_outline.h"

namespace specgate::inline runner {
namespace {

// The contents of a string that has no escapes.
std::optional<std::string_view> plain_string(std::string_view json) {
    const auto is_special = [](unsigned char byte) { return byte < ' ' || byte == '\\'; };
    if (!json.starts_with('"') || std::ranges::any_of(json, is_special)) {
        return std::nullopt;
    }
    return json.substr(1, json.size() - 2);
}

bool is_default(const JsonMember& member) {
    return (member.key == "attempts" && member.value == "1") ||
           (member.key == "operation" && member.value == "null") ||
           (member.key == "violations" && member.value == "[]");
}

bool read_member(std::string_view key, std::string_view text, Result& result) {
    if (key == "id" || key == "source") {
        (key == "id" ? result.id : result.source) = text;
        return true;
    }
    if (key == "status" && status_named(text)) {
        result.status = *status_named(text);
        return true;
    }
    if (key == "name_digest" && parse_digest(text)) {
        result.name_digest = *parse_digest(text);
        return true;
    }
    return false;
}

}  // namespace

bool read_plain_result(std::string_view json, Result& result) {
    const auto members = members_of(json);
    if (!members || std::ranges::count(*members, "id", &JsonMember::key) != 1 ||
        std::ranges::count(*members, "status", &JsonMember::key) != 1) {
        return false;
    }
    for (const JsonMember& member : *members) {
        const auto text = plain_string(member.value);
        if (text ? !read_member(member.key, *text, result) : !is_default(member)) {
            return false;
        }
    }
    return !result.id.empty();
}

std::optional<std::uint64_t> parse_digest(std::string_view text) {
    constexpr size_t digits = 16;
    std::uint64_t digest = 0;
    const char* end = text.data() + text.size();
    if (text.size() != digits || std::from_chars(text.data(), end, digest, 16).ptr != end) {
        return std::nullopt;
    }
    return digest;
}

}  // namespace specgate::inline runner
