#include "loosening/shortcuts/passages.h"

#include <algorithm>

#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline loosening {
namespace {

// "@patch(...)", "[Fact]" or "#[test]".
bool starts_annotation(std::string_view line) {
    const std::string_view text = trim(line);
    return text.starts_with('@') || text.starts_with('[') || text.starts_with("#[");
}

// Whether the line goes on with a statement that has this indentation.
bool continues_statement(std::string_view line, size_t indent) {
    const std::string_view text = trim(line);
    const bool is_bracket = text.find_first_of("{})]") == 0 || text == "end";
    return text.empty() || indent_of(line) > indent || (indent_of(line) == indent && is_bracket);
}

// The last line of the statement that starts on `line`.
int end_of_statement(const TextLines& lines, int line) {
    const size_t indent = indent_of(lines[line - 1]);
    while (line < std::ssize(lines) && continues_statement(lines[line], indent)) {
        ++line;
    }
    return line;
}

// The first line of the last statement before `line` that has this indentation or less; or 0.
int statement_before(const TextLines& lines, int line, size_t indent) {
    do {
        --line;
    } while (line > 0 && continues_statement(lines[line - 1], indent));
    return line;
}

}  // namespace

Passage passage_at(const TextLines& lines, int line) {
    if (line < 1 || line > std::ssize(lines)) {
        return {};
    }
    const size_t indent = indent_of(lines[line - 1]);
    Passage passage{line, end_of_statement(lines, line)};
    while (starts_annotation(lines[line - 1]) && passage.last < std::ssize(lines) &&
           indent_of(lines[passage.last]) == indent) {
        line = passage.last + 1;
        passage.last = end_of_statement(lines, line);
    }
    for (int above = statement_before(lines, passage.first, indent);
         above > 0 && indent_of(lines[above - 1]) == indent && starts_annotation(lines[above - 1]);
         above = statement_before(lines, above, indent)) {
        passage.first = above;
    }
    return passage;
}

int heading_of(const TextLines& lines, int line) {
    const size_t indent = indent_of(lines[line - 1]);
    while (indent > 0 && --line > 0) {
        const std::string_view text = lines[line - 1];
        if (indent_of(text) < indent && !is_without_code(text) &&
            !continues_statement(text, indent_of(text))) {
            return line;
        }
    }
    return 0;
}

bool is_without_code(std::string_view line) {
    const std::string_view text = trim(line);
    const auto is_its_start = [&](std::string_view mark) { return text.starts_with(mark); };
    return text.empty() || text == "#" ||
           std::ranges::any_of(std::initializer_list<std::string_view>{"# ", "//", "/*", "* "},
                               is_its_start);
}

}  // namespace specgate::inline loosening
