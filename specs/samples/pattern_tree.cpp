#include "specs/samples/pattern_tree.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline specs {
namespace {

constexpr int max_nesting = 100;

class PatternParser {
public:
    explicit PatternParser(std::string_view source) : rest_(source) {}

    PatternTerm group(int depth) {
        PatternTerm group{.alternatives = {{}}};
        while (!rest_.empty() && depth < max_nesting && !skip(")")) {
            if (skip("|")) {
                group.alternatives.emplace_back();
                continue;
            }
            PatternTerm term = atom(depth);
            quantify(term);
            if (!term.character.empty() || !term.alternatives.empty()) {
                group.alternatives.back().push_back(std::move(term));
            }
        }
        return group;
    }

private:
    PatternTerm atom(int depth) {
        for (const char* anchor : {"^", "$", "\\b", "\\B", "\\A", "\\Z", "\\z"}) {
            if (skip(anchor)) {
                return {};
            }
        }
        if (skip("(?=") || skip("(?!") || skip("(?<=") || skip("(?<!")) {
            group(depth + 1);
            return {};
        }
        if (skip("(?")) {
            // A name, a colon, or flags such as (?i), which hold no group.
            const bool only_flags = take_through(":>)").ends_with(')');
            return only_flags ? PatternTerm() : group(depth + 1);
        }
        if (skip("(")) {
            return group(depth + 1);
        }
        return {rest_.starts_with('[') ? character_class() : character()};
    }

    std::string character_class() {
        std::string text;
        while (!rest_.empty() && !skip("]")) {
            text += character();
        }
        return text + "]";
    }

    std::string character() {
        if (rest_.starts_with("\\p{") || rest_.starts_with("\\P{")) {
            return take_through("}");
        }
        if (rest_.starts_with("\\u") || rest_.starts_with("\\x")) {
            return take(rest_[1] == 'u' ? 6 : 4);
        }
        size_t length = rest_.starts_with('\\') ? 2 : 1;
        while (length < rest_.size() && is_continuation(rest_[length])) {
            ++length;
        }
        return take(length);
    }

    void quantify(PatternTerm& term) {
        if (rest_.starts_with('{') && rest_.find_first_of("0123456789") == 1) {
            const std::vector<std::string> limits = split(take_through("}").substr(1), ',');
            term.least = count_or(limits.front(), 1);
            term.most = count_or(limits.back(), SIZE_MAX);
        } else if (rest_.find_first_of("*+?") == 0) {
            const std::string sign = take(1);
            term.least = sign == "+" ? 1 : 0;
            term.most = sign == "?" ? 1 : SIZE_MAX;
        } else {
            return;
        }
        if (!skip("?")) {
            skip("+");
        }
    }

    static size_t count_or(const std::string& digits, size_t fallback) {
        std::from_chars(digits.data(), digits.data() + digits.size(), fallback);
        return fallback;
    }

    bool skip(std::string_view prefix) {
        const bool found = rest_.starts_with(prefix);
        rest_.remove_prefix(found ? prefix.size() : 0);
        return found;
    }

    std::string take(size_t length) {
        std::string text(rest_.substr(0, length));
        rest_.remove_prefix(text.size());
        return text;
    }

    std::string take_through(std::string_view ends) {
        return take(std::min(rest_.find_first_of(ends), rest_.size()) + 1);
    }

    std::string_view rest_;
};

}  // namespace

PatternTerm parse_pattern(std::string_view source) {
    return PatternParser(source).group(0);
}

}  // namespace specgate::inline specs
