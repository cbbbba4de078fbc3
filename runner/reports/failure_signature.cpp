#include "runner/reports/failure_signature.h"

#include <algorithm>
#include <set>

#include "runner/reports/assertion_lines.h"
#include "runner/reports/checkout_paths.h"
#include "runner/volatile_text.h"
#include "specs/schemas/pattern.h"
#include "support/digest.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/unicode.h"

namespace specgate {
namespace {

// Of one failure. A digest stands for what is past the first two.
constexpr size_t max_lines = 100;
constexpr size_t max_line_length = 400;
constexpr size_t max_trace_size = size_t{256} << 10;

using Lines = std::vector<std::string_view>;

// Such a line changes when code is moved or renamed, or with the length of a path.
bool is_scenery(std::string_view line) {
    static const Pattern scenery(join(
        {
            R"(^at: |^(from|❯) .*:\d+)",  // A stack frame
            R"(^at .*(\)|:\d+|:line \d+)( \{| ~?\[.*\])?$)",
            R"(^(# )?\S+\.[a-z]+:\d+(:\d+)?(:in .*|: in \S+)?$)",  // A place alone
            R"(^File ".*", line \d+)",
            R"(^\.\.\. \d+ (more|lines|common frames))",
            R"(^(>? *\d* *\||Failure/Error:))",  // Quoted source
            R"(^(\? [ ^+-]*|[ ^~-]*)$)",         // A pointer into the line above
            R"(^Skipping \d+ identical)",
            R"(:\d+:\d+ › |^Test:\s|^[\w\\]+::\w+( with data set.*)?$)",  // The test's own name
            R"(^(Error Context:|attachment #))",
        },
        "|"));
    return scenery.matches(line);
}

bool starts_dump(std::string_view line) {
    static const Pattern heading(R"(^(goroutine \d+ .*|stack backtrace|Call log):$)");
    return heading.matches(line);
}

// pytest quotes the whole test, and marks the lines of the error with "E".
Lines without_quoted_test(const Lines& lines) {
    Lines errors;
    for (const std::string_view line : lines) {
        if (line.starts_with("E  ")) {
            errors.push_back(line.substr(1));
        }
    }
    return errors.empty() ? lines : errors;
}

Lines telling_lines(std::string_view trace) {
    Lines kept;
    size_t source_indent = std::string_view::npos;  // Python quotes source below each frame.
    for (const std::string_view line : without_quoted_test(lines_in(trace))) {
        if (starts_dump(trim(line))) {
            break;
        }
        if (source_indent == std::string_view::npos || indent_of(line) <= source_indent) {
            source_indent =
                trim(line).starts_with("File \"") ? indent_of(line) : std::string_view::npos;
            if (!is_scenery(trim(line))) {
                kept.push_back(trim(line));
            }
        }
    }
    return kept;
}

std::string with_sets_sorted(std::string line) {
    for (size_t open = 0; (open = line.find('{', open)) != std::string::npos; ++open) {
        const size_t close = line.find_first_of("{}", open + 1);
        if (close != std::string::npos && line[close] == '}') {
            std::vector<std::string> items = split(line.substr(open + 1, close - open - 1), ',');
            std::ranges::transform(items, items.begin(), trim);
            std::ranges::sort(items);
            line.replace(open + 1, close - open - 1, join(items, ","));
        }
    }
    return line;
}

std::string steady_line(std::string_view line) {
    // pytest shows where each value came from, and marks the last line that it shows.
    static const Pattern origin(R"(^\+ +(where|and) .* = )");
    line.remove_suffix(line.ends_with("...") ? 3 : 0);
    const std::string steady = with_sets_sorted(mask_incidental(line));
    return origin.matches(steady) ? mask_names(steady) : steady;
}

std::string shortened(const std::string& line) {
    return line.size() <= max_line_length
               ? line
               : abbreviate(line, max_line_length) + " " + Digest().add(line).text();
}

// A program's output is mostly its log, which an honest change may alter.
std::string complaints_in(std::string_view output) {
    static const Pattern complaint(
        "fail|error|assert|expect|actual|which is|exception|panic|fatal|abort|fault|^not ok");
    static const Pattern tally(R"(\d+ (tests?|passed|assertions?)\b|passed)");
    std::string complaints;
    for (const std::string_view line : lines_in(output)) {
        if (const std::string words = lowercase(line);
            complaint.matches(words) && !tally.matches(words)) {
            complaints.append(line).append("\n");
        }
    }
    return complaints;
}

std::string cleaned(const std::string& text, const ReportOrigin& origin) {
    const std::string safe = without_colours(origin.secrets.redact(repair_utf8(text)));
    return mask_root(mask_root(abbreviate(safe, max_trace_size), origin.root), origin.head_root);
}

}  // namespace

std::string steady_text(std::string_view trace) {
    std::vector<std::string> lines;
    Digest rest;
    for (const std::string_view line : telling_lines(trace)) {
        const std::string steady = steady_line(line);
        if (lines.size() < max_lines) {
            lines.push_back(shortened(steady));
        } else {
            rest.add(steady);
        }
    }
    if (rest.number() != Digest().number()) {
        lines.push_back(rest.text());
    }
    return lines.empty() ? "(no message)" : join(lines, "\n");
}

FailureSignature signature_of(const ReportedTest& test, const ReportOrigin& origin) {
    FailureSignature signature;
    std::set<std::string> assertions;
    std::set<std::string> callers;
    const bool is_output = test.traces.empty() && test.is_message_output;
    for (const std::string& whole : test.traces.empty() ? std::vector{test.message} : test.traces) {
        const std::string trace = cleaned(whole, origin);
        signature.text += signature.text.empty() ? "" : "\n";
        signature.text += steady_text(is_output ? complaints_in(trace) : trace);
        for (const std::string& line : assertions_in(trace, test, origin.sources.get())) {
            assertions.insert(origin.secrets.redact(repair_utf8(line)));
        }
        for (const std::string& name : callers_in(trace, test)) {
            callers.insert(repair_utf8(name));
        }
    }
    signature.assertions.assign(assertions.begin(), assertions.end());
    signature.callers.assign(callers.begin(), callers.end());
    return signature;
}

}  // namespace specgate
