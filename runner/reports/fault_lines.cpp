#include "runner/reports/fault_lines.h"

#include "specs/schemas/pattern.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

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

// Where a test found what must not be there, all else that it searched is beside the point.
size_t find_searched_text(std::string_view line) {
    static const Pattern absence(R"(^(\w+: )?assert ('[^']*'|\w+) not in )");
    return line.find(absence.matches(line) ? " not in " : " unexpectedly found in ");
}

}  // namespace

std::vector<std::string_view> lines_of_fault(std::string_view trace) {
    Lines kept;
    size_t source_indent = std::string_view::npos;  // Python quotes source below each frame.
    for (const std::string_view line : without_quoted_test(lines_in(trace))) {
        if (starts_dump(trim(line))) {
            break;
        }
        if (const size_t end = find_searched_text(trim(line)); end != std::string_view::npos) {
            kept.push_back(trim(line).substr(0, end));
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

}  // namespace specgate::inline runner
