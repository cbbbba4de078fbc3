#include "runner/reports/tap_lines.h"

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

bool take_word(std::string_view& line, std::string_view word) {
    if (!line.starts_with(word) || (line.size() > word.size() && line[word.size()] != ' ')) {
        return false;
    }
    line = trim(line.substr(word.size()));
    return true;
}

bool is_directive(std::string_view comment) {
    const std::string start = lowercase(comment.substr(0, 5));
    return start.starts_with("skip") || start.starts_with("todo") || start == "time=";
}

// Any other "#" is part of the name, escaped or not.
size_t find_directive(std::string_view text) {
    for (size_t at = 0; (at = text.find('#', at)) != std::string_view::npos; ++at) {
        if ((at == 0 || text[at - 1] == ' ' || text[at - 1] == '\t') &&
            is_directive(trim(text.substr(at + 1)))) {
            return at;
        }
    }
    return text.size();
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        at += pair == "\\#" || pair == "\\\\" ? 1 : 0;
        plain += text[at];
    }
    return plain;
}

// Bats adds " in 12ms", and Mocha " (12ms)".
std::string_view without_duration(std::string_view name) {
    for (const auto& [opening, unit] : {std::pair(" in ", "ms"), std::pair(" (", "ms)")}) {
        const size_t start = name.rfind(opening);
        const size_t digits = start + std::string_view(opening).size();
        const size_t end =
            start == std::string_view::npos ? start : name.find_first_not_of("0123456789", digits);
        if (end != std::string_view::npos && end > digits && name.substr(end) == unit) {
            return name.substr(0, start);
        }
    }
    return name;
}

}  // namespace

std::optional<TapPoint> read_tap_point(std::string_view line, size_t place) {
    const bool is_failure = take_word(line, "not");
    if (!take_word(line, "ok")) {
        return std::nullopt;
    }
    std::string number(line.substr(0, line.find_first_not_of("0123456789")));
    if (number.empty() || !take_word(line, number)) {
        number = std::to_string(place);
    }
    take_word(line, "-");

    const size_t mark = find_directive(line);
    const std::string_view directive = trim(line.substr(std::min(mark + 1, line.size())));
    const std::string_view name = without_duration(trim(line.substr(0, mark)));
    ReportedTest test{.name = name.empty() ? number : unescaped(name),
                      .status = is_failure ? Status::failed : Status::passed,
                      .runner = TestRunner::tap};
    if (!directive.empty() && !directive.starts_with("time=")) {
        test.status = Status::skipped;
        test.message = directive;
    }
    return TapPoint{std::move(test)};
}

std::optional<size_t> read_tap_plan(std::string_view line) {
    if (!line.starts_with("1..")) {
        return std::nullopt;
    }
    size_t count = 0;
    const char* end = line.data() + line.size();
    const auto [rest, error] = std::from_chars(line.data() + 3, end, count);
    const std::string_view comment = trim({rest, end});
    if (error != std::errc() || !(comment.empty() || comment.starts_with('#'))) {
        return std::nullopt;
    }
    return count;
}

}  // namespace specgate::inline runner
