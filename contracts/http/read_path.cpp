#include "contracts/http/read_path.h"

#include <vector>

#include "specs/documents/uri.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// The length of the end of `text` that spells `literal`, escaped or not.
std::optional<size_t> spelling_at_end(std::string_view text, std::string_view literal) {
    for (size_t length = literal.size(); length <= std::min(text.size(), literal.size() * 3);
         ++length) {
        if (percent_decode(text.substr(text.size() - length)) == literal) {
            return length;
        }
    }
    return std::nullopt;
}

// Works from the end: each value is the shortest that leaves the literal before it in place.
bool match_segment(std::string_view pattern, std::string_view text, PathValues& values) {
    const size_t close = pattern.rfind('}');
    const size_t open = close == std::string_view::npos ? close : pattern.rfind('{', close);
    if (open == std::string_view::npos) {
        return percent_decode(text) == percent_decode(pattern);
    }
    const auto suffix = spelling_at_end(text, percent_decode(pattern.substr(close + 1)));
    if (!suffix) {
        return false;
    }
    text.remove_suffix(*suffix);
    const std::string_view before = pattern.substr(0, open);
    const bool is_first = !contains(before, "{");
    const std::string literal = percent_decode(before.substr(before.rfind('}') + 1));
    for (size_t start = text.size(); start-- > 0;) {
        const auto spelling = spelling_at_end(text.substr(0, start), literal);
        if (spelling && (!is_first || *spelling == start)) {
            values[std::string(pattern.substr(open + 1, close - open - 1))] = text.substr(start);
            return match_segment(before, text.substr(0, start), values);
        }
    }
    return false;
}

}  // namespace

std::string bare_template(std::string_view path_template) {
    return std::string(path_template.substr(0, path_template.find_first_of("?#")));
}

std::optional<PathValues> match_path(std::string_view path_template, std::string_view path) {
    const std::vector<std::string> patterns = split(bare_template(path_template), '/');
    const std::vector<std::string> segments = split(path, '/');
    PathValues values;
    bool matches = patterns.size() == segments.size();
    for (size_t index = 0; matches && index < patterns.size(); ++index) {
        matches = match_segment(patterns[index], segments[index], values);
    }
    return matches ? std::optional(std::move(values)) : std::nullopt;
}

}  // namespace specgate::inline contracts
