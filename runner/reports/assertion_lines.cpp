#include "runner/reports/assertion_lines.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "runner/reports/test_sources.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

using Lines = std::vector<std::string_view>;
using Assertions = std::vector<std::string>;

constexpr std::string_view number_mark = " <#";
constexpr size_t max_frames = 50;
constexpr size_t max_function_lines = 1'000;
constexpr size_t max_assertion_length = 1'000;  // A longer line was not written by hand.

// "cart.test.js:12", "Cart.cs:line 12" or `File "test_cart.py", line 12`, anywhere in the line.
Position place_in(std::string_view line) {
    line = line.substr(0, max_assertion_length);
    for (const std::string_view mark : {":", ":line ", "\", line "}) {
        for (size_t at = 0; (at = line.find(mark, at)) != std::string_view::npos; ++at) {
            const std::string_view before = line.substr(0, at);
            const std::string_view file = before.substr(before.find_last_of(" \t(\"'[") + 1);
            int number = 0;
            std::from_chars(line.data() + at + mark.size(), line.data() + line.size(), number);
            if (number > 0 && is_source_file(file)) {
                return {std::string(file), number};
            }
        }
    }
    return {};
}

// How many like it stand from the start of its function up to the line itself.
int number_of(const Lines& lines, size_t index) {
    static const Pattern control(
        R"(^(\}|(if|else|elif|for|foreach|while|try|with|case|switch)\b))");
    const std::string_view wanted = trim(lines[index]);
    size_t indent = indent_of(lines[index]);
    int number = 1;
    for (const size_t top = index - std::min(index, max_function_lines); index-- > top;) {
        const std::string_view line = trim(lines[index]);
        if (!line.empty() && indent_of(lines[index]) < indent) {
            if (!control.matches(line)) {
                break;
            }
            indent = indent_of(lines[index]);
        }
        number += line == wanted ? 1 : 0;
    }
    return number;
}

void add_line(const Lines& lines, size_t index, Assertions& assertions) {
    if (const std::string_view line = trim(lines[index]); line.size() <= max_assertion_length) {
        assertions.emplace_back(line);
        assertions.push_back(fmt::format("{}{}{}>", line, number_mark, number_of(lines, index)));
    }
}

// The frames in test files; or else the first, since some languages keep tests beside the code.
std::vector<Position> frames_in(const Lines& trace, const ReportedTest& test,
                                TestSources& sources) {
    const std::string context = join(test.groups, " ") + " " + test.occurrence.report;
    std::vector<Position> in_tests;
    std::vector<Position> first;
    for (size_t index = 0; index < trace.size() && in_tests.size() < max_frames / 2; ++index) {
        const Position place = place_in(trace[index]);
        const std::string path = place.line == 0 ? "" : sources.find(place.file, context);
        if (path.empty() || place.line > std::ssize(sources.lines_of(path))) {
            continue;
        }
        const bool is_test = contains(lowercase(path), "test") || contains(lowercase(path), "spec");
        if (is_test || first.empty()) {
            (is_test ? in_tests : first).push_back({path, place.line});
        }
    }
    return in_tests.empty() ? first : in_tests;
}

Assertions look_up(const Lines& trace, const ReportedTest& test, TestSources& sources) {
    Assertions assertions;
    for (const Position& frame : frames_in(trace, test, sources)) {
        add_line(sources.lines_of(frame.file), static_cast<size_t>(frame.line) - 1, assertions);
    }
    return assertions;
}

// The source that stands in this line of a trace, or that it announces for the next.
std::string_view quotation_at(const Lines& trace, size_t index) {
    const std::string_view line = trim(trace[index]);
    if (const size_t bar = line.find('|'); line.starts_with('>') && bar != std::string_view::npos &&
                                           line.find_first_not_of("> 0123456789") == bar) {
        return line.substr(bar + 1);
    }
    if (constexpr std::string_view label = "Failure/Error:"; line.starts_with(label)) {
        return line.substr(label.size());
    }
    const bool is_python_frame = line.starts_with("File \"") || contains(line, ": in ");
    const bool has_source =
        index + 1 < trace.size() && indent_of(trace[index + 1]) > indent_of(trace[index]);
    return is_python_frame && has_source && contains(line, "in test") ? trace[index + 1] : "";
}

Assertions find_quoted(Lines trace) {
    Assertions assertions;
    for (size_t index = 0; index < trace.size() && assertions.empty(); ++index) {
        if (const std::string_view source = trim(quotation_at(trace, index)); !source.empty()) {
            assertions.push_back(abbreviate(source, max_assertion_length));
        } else if (trace[index].starts_with(">   ")) {
            // pytest quotes the test up to the line, and writes this mark into its margin.
            const std::string unmarked = " " + std::string(trace[index].substr(1));
            trace[index] = unmarked;
            add_line(trace, index, assertions);
            break;
        }
    }
    return assertions;
}

}  // namespace

std::vector<std::string> assertions_in(std::string_view trace, const ReportedTest& test,
                                       TestSources* sources) {
    const Lines lines = lines_in(trace);
    const Assertions found = sources == nullptr ? Assertions() : look_up(lines, test, *sources);
    return found.empty() ? find_quoted(lines) : found;
}

Position place_of_failure(const ReportedTest& test, TestSources& sources) {
    const std::string trace = without_colours(test.traces.empty() ? test.message : test.traces[0]);
    const std::vector<Position> frames = frames_in(lines_in(trace), test, sources);
    return frames.empty() ? Position() : frames[0];
}

std::vector<std::string> callers_in(std::string_view trace, const ReportedTest& test) {
    const std::string home = join(test.groups, " ") + " " + test.position.file;
    std::vector<std::string> callers;
    for (const std::string_view line : lines_in(trace)) {
        const std::string_view frame = trim(line).substr(0, max_assertion_length);
        if (!frame.starts_with("at ") || !contains(frame, "(") || callers.size() == max_frames) {
            continue;
        }
        const std::string file = std::filesystem::path(place_in(frame).file).stem();
        if (file.ends_with(".test") || file.ends_with(".spec") ||
            (!file.empty() && contains(home, file))) {
            // A compiler numbers lambdas by their order in the file.
            const std::string_view name = frame.substr(3, frame.find('(') - 3);
            callers.emplace_back(trim(name.substr(0, name.find_first_of("$<"))));
        }
    }
    return callers;
}

std::string_view source_of_assertion(std::string_view assertion) {
    return assertion.substr(0, assertion.rfind(number_mark));
}

}  // namespace specgate::inline runner
