#include "support/json_outline.h"

namespace specgate {
namespace {

class Cursor {
public:
    explicit Cursor(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

    bool take(char mark) {
        if (is_at_end() || *at_ != mark) {
            return false;
        }
        ++at_;
        return true;
    }

    bool is_at_end() {
        while (at_ != end_ && is_space(*at_)) {
            ++at_;
        }
        return at_ == end_;
    }

    // Empty if there is none. One that is cut off takes the rest of the text.
    std::string_view take_value() {
        if (is_at_end()) {
            return {};
        }
        const char* start = at_;
        if (*at_ == '"') {
            skip_string();
        } else if (*at_ == '{' || *at_ == '[') {
            skip_container();
        } else {
            skip_word();
        }
        return {start, at_};
    }

private:
    static bool is_space(char letter) {
        return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
    }

    void skip_word() {
        while (at_ != end_ && !is_space(*at_) && *at_ != ',' && *at_ != ']' && *at_ != '}') {
            ++at_;
        }
    }

    void skip_string() {
        for (++at_; at_ != end_ && *at_ != '"'; ++at_) {
            at_ += *at_ == '\\' && at_ + 1 != end_ ? 1 : 0;
        }
        at_ += at_ != end_ ? 1 : 0;
    }

    void skip_container() {
        size_t depth = 0;
        do {
            const char letter = *at_;
            if (letter == '"') {
                skip_string();
                continue;
            }
            depth += letter == '{' || letter == '[' ? 1 : 0;
            depth -= letter == '}' || letter == ']' ? 1 : 0;
            ++at_;
        } while (depth > 0 && at_ != end_);
    }

    const char* at_;
    const char* end_;
};

std::optional<std::string_view> take_item(Cursor& cursor) {
    const std::string_view item = cursor.take_value();
    return item.empty() ? std::nullopt : std::optional(item);
}

std::optional<JsonMember> take_member(Cursor& cursor) {
    const std::string_view key = cursor.take_value();
    if (!key.starts_with('"') || !cursor.take(':')) {
        return std::nullopt;
    }
    const JsonMember member{key.substr(1, key.size() - 2), cursor.take_value()};
    return member.value.empty() ? std::nullopt : std::optional(member);
}

template <typename Part>
std::optional<std::vector<Part>> parts_of(std::string_view text, std::string_view brackets,
                                          std::optional<Part> (*take_part)(Cursor&), size_t most) {
    constexpr size_t usual_count = 8;
    Cursor cursor(text);
    if (!cursor.take(brackets[0])) {
        return std::nullopt;
    }
    std::vector<Part> parts;
    parts.reserve(usual_count);
    while (!cursor.take(brackets[1])) {
        const auto part = parts.empty() || cursor.take(',') ? take_part(cursor) : std::nullopt;
        if (!part || parts.size() == most) {
            return std::nullopt;
        }
        parts.push_back(*part);
    }
    return cursor.is_at_end() ? std::optional(std::move(parts)) : std::nullopt;
}

}  // namespace

std::optional<std::vector<JsonMember>> members_of(std::string_view object) {
    constexpr size_t max_members = 4'000'000;
    return parts_of(object, "{}", take_member, max_members);
}

std::optional<std::vector<std::string_view>> items_of(std::string_view list, size_t most) {
    return parts_of(list, "[]", take_item, most);
}

std::string_view find_member(std::string_view object, std::string_view key) {
    for (const JsonMember& member : members_of(object).value_or(std::vector<JsonMember>())) {
        if (member.key == key) {
            return member.value;
        }
    }
    return {};
}

}  // namespace specgate
