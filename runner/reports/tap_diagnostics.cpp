// What follows a point of the Test Anything Protocol: a YAML block, or comments.
#include <algorithm>
#include <cstdlib>

#include "runner/reports/tap_lines.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

// The lines from "---" up to "...", if `lines` start so.
TapLines yaml_block(TapLines lines) {
    if (lines.empty() || trim(lines[0]) != "---" || indent_of(lines[0]) == 0) {
        return {};
    }
    const size_t indent = indent_of(lines[0]);
    const auto end = std::ranges::find_if(lines, [&](std::string_view line) {
        return !trim(line).empty() && (indent_of(line) < indent || line.substr(indent) == "...");
    });
    return {lines.begin(), end};
}

std::string_view unquoted(std::string_view value) {
    const bool is_quoted = value.size() >= 2 && value.front() == value.back() &&
                           (value.front() == '\'' || value.front() == '"');
    return is_quoted ? value.substr(1, value.size() - 2) : value;
}

// Runners write too loose a YAML for a parser.
std::string find_diagnostic(TapLines block, std::string_view key) {
    // Most put the keys below the "---", and tape further in.
    const size_t indent = block.size() < 2 ? 0 : indent_of(block[1]);
    const std::string opening = std::string(key) + ":";
    auto line = std::ranges::find_if(block, [&](std::string_view text) {
        return indent_of(text) == indent && text.substr(indent).starts_with(opening);
    });
    if (line == block.end()) {
        return "";
    }
    const std::string_view first = trim(line->substr(indent + opening.size()));
    std::string value(first.starts_with('|') || first.starts_with('>') ? "" : unquoted(first));
    for (++line; line != block.end() && (indent_of(*line) > indent || line->empty()); ++line) {
        value += '\n';
        value += *line;
    }
    return opening_lines(value).empty() ? "" : std::string(trim(value));
}

// "/app/cart.test.js:12:3"
Position position_of(std::string location) {
    int line = 0;
    size_t colon = location.find_last_not_of("0123456789");
    while (colon != std::string::npos && location[colon] == ':') {
        line = std::atoi(location.substr(colon + 1, 9).c_str());
        location.resize(colon);
        colon = location.find_last_not_of("0123456789");
    }
    return {std::move(location), line};
}

// Comments that open a subtest or give the totals are not about the point above them.
std::string comments_in(TapLines lines) {
    std::string comments;
    for (const std::string_view line : lines) {
        const std::string_view text = trim(line);
        if (!text.starts_with('#') || text.starts_with("# Subtest") ||
            text.starts_with("# tests ")) {
            break;
        }
        comments += text.substr(1);
        comments += '\n';
    }
    return comments;
}

std::string message_in_block(TapLines block) {
    for (const char* key : {"message", "error", "diff"}) {
        if (std::string message = find_diagnostic(block, key); !message.empty()) {
            return message;
        }
    }
    const std::string actual = find_diagnostic(block, "actual");
    return actual.empty() ? ""
                          : "expected " + find_diagnostic(block, "expected") + ", got " + actual;
}

// The block, with its stack written as frames, and with the lines that YAML has folded made whole.
std::string trace_in(TapLines block) {
    const size_t indent = block.size() < 2 ? 0 : indent_of(block[1]);
    std::string trace;
    std::string_view key;
    size_t fold_indent = std::string_view::npos;
    for (const std::string_view line : block.subspan(1)) {
        const std::string_view text = trim(line);
        key = indent_of(line) == indent ? text.substr(0, text.find(':')) : key;
        const bool is_folded = text.empty() || indent_of(line) > fold_indent;
        if (!is_folded) {
            fold_indent = text.ends_with(">-") ? indent_of(line) : std::string_view::npos;
        }
        if (key == "stack" || key == "at") {
            trace.append("\nat: ").append(text);
        } else if (key != "duration_ms" && key != "location" && key != "source") {
            trace.append(is_folded ? " " : "\n").append(text);
        }
    }
    return trace;
}

}  // namespace

size_t read_diagnostics(TapLines following, TapPoint& point) {
    const TapLines block = yaml_block(following);
    ReportedTest& test = point.test;
    if (test.status != Status::failed) {
        return block.size();
    }
    test.message = block.empty() ? comments_in(following) : message_in_block(block);
    if (!block.empty()) {
        test.traces = {trace_in(block)};
    }

    // The rest is node:test's. It gives an exit code for a file that did not load, or crashed.
    test.position = position_of(find_diagnostic(block, "location"));
    const std::string cause = find_diagnostic(block, "failureType");
    point.has_own_failure = !cause.empty() && cause != "subtestsFailed";
    if (!find_diagnostic(block, "exitCode").empty() || find_diagnostic(block, "type") == "suite") {
        test.failed_part = FailedPart::suite;
    }
    return block.size();
}

}  // namespace specgate::inline runner
