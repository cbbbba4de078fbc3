#include "runner/suites/output_signs.h"

#include <algorithm>

#include "specs/schemas/pattern.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/unicode.h"

namespace specgate::inline runner {
namespace {

// Signs are short, and some runners print whole responses.
constexpr size_t max_line_length = 300;

bool tells_of_early_stop(std::string_view line) {
    static const Pattern sign(join(
        {
            R"(^!+ (stopping after|.*Interrupt|_pytest\.outcomes\.Exit).* !+$)",  // pytest
            R"(^INTERNALERROR>)",
            R"(^Test Suites: .* \d+ of \d+ total$)",  // Jest
            R"(^Testing stopped early after)",        // Playwright
            R"(`--fail-fast` is on\.)",               // AVA
            R"(tests? (was|were) not run due to)",    // nextest
            R"(^\[INFO\] .* \.* ?SKIPPED$)",          // Maven
            R"(The forked VM terminated without)",
        },
        "|"));
    // Jest counts so too where a file has only skipped tests.
    return sign.matches(line) && !(line.starts_with("Test Suites:") && contains(line, "skipped"));
}

// The error is on the line below.
bool announces_stray_error(std::string_view line) {
    static const Pattern heading(
        "^(⎯)+ (Unhandled (Rejection|Error)|Uncaught Exception) (⎯)+$|"
        "^(Unhandled Rejection|Uncaught Exception)$");
    return heading.matches(line);
}

// The same words whatever the line's figures are; empty if it tells of no failure.
std::string failure_told_by(std::string_view line) {
    static const Pattern coverage(
        R"(^(?=.*coverage)(?=.*(\d%|fail-under)).*(not reached|not met|does not meet|below|less than))");
    static const Pattern crash(
        R"(^(Segmentation fault|Aborted|Bus error|Killed)( \(core dumped\))?$|)"
        R"(^Fatal Python error: |^FATAL ERROR: .* out of memory)");
    if (coverage.matches(lowercase(line))) {
        return "coverage is below its threshold";
    }
    return crash.matches(line) ? std::string(line) : "";
}

std::string plain_line(std::string_view line) {
    return abbreviate(trim(repair_utf8(without_colours(line))), max_line_length);
}

}  // namespace

std::string find_early_stop(std::string_view output) {
    for (const std::string_view line : lines_in(output)) {
        if (std::string plain = plain_line(line); tells_of_early_stop(plain)) {
            return plain;
        }
    }
    return "";
}

void add_failures_outside_tests(std::string_view output, TestReport& report) {
    std::vector<std::string> failures;
    bool awaits_error = false;
    for (const std::string_view whole : lines_in(output)) {
        const std::string line = plain_line(whole);
        if (line.empty()) {
            continue;
        }
        if (std::string failure = awaits_error ? line : failure_told_by(line); !failure.empty()) {
            failures.push_back(std::move(failure));
        }
        awaits_error = announces_stray_error(line);
    }
    if (!failures.empty()) {
        report.tests.push_back({.name = std::string(outside_the_tests),
                                .status = Status::failed,
                                .failed_part = FailedPart::suite,
                                .message = join(failures, "\n"),
                                .traces = failures});
    }
}

std::string find_fail_fast_option(std::string_view command) {
    static const Pattern option(
        "^(--bail(=(true|[1-9].*))?|--?fail-?fast(=(true|[1-9].*))?|--exitfirst|--gtest_fail_fast|"
        "--stop-on-(failure|error|defect))$");
    const std::vector<std::string> words = split(replace_all(std::string(command), "\n", " "), ' ');
    for (size_t index = 0; index < words.size(); ++index) {
        const bool is_switched_off = index + 1 < words.size() && words[index + 1] == "0";
        if (option.matches(words[index]) && !is_switched_off) {
            return words[index];
        }
    }
    return "";
}

}  // namespace specgate::inline runner
