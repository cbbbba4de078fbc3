#include "gate/sources/explaining_comment.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "assertions/model/words.h"
#include "specs/schemas/pattern.h"
#include "support/file_tree.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

constexpr size_t least_words = 3;
constexpr size_t least_unspaced_characters = 6;  // For scripts that put no space between words.
constexpr size_t max_statement_lines = 12;
constexpr size_t max_quoted_bytes = 200;

bool is_changed_number(const Loosening& loosening) {
    constexpr std::array kinds_of_number{Kind::threshold_widened, Kind::constant_changed,
                                         Kind::timeout_raised, Kind::coverage_lowered};
    const bool is_threshold = std::ranges::count(kinds_of_number, loosening.kind) > 0;
    const bool is_set = contains(loosening.after, " in ");
    return is_threshold && !is_set && !loosening.after.empty();
}

struct Line {
    std::string code;  // Without the contents of its strings.
    std::string comment;
};

Line take_apart(std::string_view text, std::string_view marker) {
    Line line;
    char quote = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        const bool is_in_number =
            at > 0 && std::isdigit(static_cast<unsigned char>(text[at - 1])) != 0;
        if (quote != 0) {
            at += text[at] == '\\' ? 1 : 0;
            quote = rest[0] == quote ? '\0' : quote;
        } else if (rest.starts_with(marker) || rest.starts_with("/*") ||
                   (line.code.empty() && marker == "//" && rest.starts_with('*'))) {
            line.comment = rest.substr(std::min(rest.find_first_not_of("#/* "), rest.size()));
            break;
        } else if (contains("\"'`", rest.substr(0, 1)) && !is_in_number) {
            quote = rest[0];
        } else if (std::isspace(static_cast<unsigned char>(rest[0])) == 0) {
            line.code += rest[0];
        }
    }
    line.comment = trim(replace_all(line.comment, "*/", ""));
    return line;
}

// Those of the statement that starts at `first`, and of the lines above that hold nothing else.
std::vector<std::string> comments_at(const std::vector<std::string>& lines, size_t first,
                                     std::string_view marker) {
    std::vector<std::string> comments;
    for (size_t at = first; at > 0 && !trim(lines[at - 1]).empty(); --at) {
        const Line line = take_apart(lines[at - 1], marker);
        if (!line.code.empty()) {
            break;
        }
        comments.insert(comments.begin(), line.comment);
    }
    std::ptrdiff_t depth = 0;
    for (size_t at = first; at < std::min(lines.size(), first + max_statement_lines); ++at) {
        const Line line = take_apart(lines[at], marker);
        comments.push_back(line.comment);
        depth += std::ranges::count(line.code, '(') - std::ranges::count(line.code, ')');
        if (depth <= 0) {
            break;
        }
    }
    return comments;
}

// A linter's directive, a to-do and the old code explain nothing.
bool is_prose(const std::string& comment) {
    static const Pattern no_explanation(
        R"((?i)^(noqa|nolint|type:|pylint|pragma|fmt:|eslint|@ts-|prettier|rubocop|specgate:|todo|fixme)|)"
        R"(^(assert|expect|require)\w*\b.*[(<>=])");
    return !no_explanation.matches(comment);
}

bool has_enough_words(const std::string& text) {
    static const Pattern word(R"(\p{L}{2})");
    const auto is_word = [](const std::string& part) { return word.matches(part); };
    const auto is_wide = [](char byte) { return static_cast<unsigned char>(byte) >= 0xE0; };
    return static_cast<size_t>(std::ranges::count_if(split(text, ' '), is_word)) >= least_words ||
           static_cast<size_t>(std::ranges::count_if(text, is_wide)) >= least_unspaced_characters;
}

}  // namespace

std::string find_explaining_comment(const Loosening& loosening, const TreeChange& change) {
    const std::string& file = loosening.position.file;
    if (!is_changed_number(loosening)) {
        return "";
    }
    const std::string old_text = text_in(change.base, file);
    const std::vector<std::string> lines = split(text_in(change.head, file), '\n');
    const auto first = static_cast<size_t>(loosening.position.line - 1);
    if (first >= lines.size()) {
        return "";
    }
    static const Pattern uses_hash(R"(\.(py|rb|ini|cfg|toml|ya?ml|sh|txt)$|[Mm]akefile$)");
    std::vector<std::string> comments =
        comments_at(lines, first, uses_hash.matches(file) ? "#" : "//");
    std::erase_if(comments, [&](const std::string& comment) {
        return contains(old_text, comment) || !is_prose(comment);
    });
    const std::string text = join(comments, " ");
    return has_enough_words(text) ? abbreviate(text, max_quoted_bytes) : "";
}

}  // namespace specgate::inline gate
