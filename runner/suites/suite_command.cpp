#include "runner/suites/suite_command.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "runner/reports/report_files.h"
#include "runner/services/last_words.h"
#include "runner/suites/output_signs.h"
#include "support/files.h"
#include "support/strays.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline runner {
namespace {

// As a shell tells of a child that a signal ended.
constexpr int signal_base = 128;
constexpr int last_signal = 31;

// Of two runners in one command, one may write a file and the other to standard output.
void add_other_runner(const std::string& output, std::optional<TestReport>& files) {
    std::optional<TestReport> printed;
    try {
        printed = read_report("its output", output);
    } catch (const Error&) {
        return;  // It only looked like a report.
    }
    std::set<std::string_view> names;
    for (const ReportedTest& test : printed ? printed->tests : files->tests) {
        names.insert(test.name);
    }
    const auto is_printed = [&](const ReportedTest& test) { return names.contains(test.name); };
    if (printed && std::ranges::none_of(files->tests, is_printed)) {
        add_report(std::move(*printed), files);
    }
}

// A runner that writes no file, such as `go test -json`, may report on standard output.
TestReport find_report(const std::filesystem::path& folder, const std::string& output) {
    std::optional<TestReport> report = read_run_files(files_under(folder)).report;
    if (report) {
        add_other_runner(output, report);
    } else {
        report = read_report("its output", output);
    }
    if (!report) {
        throw Error("it wrote no report into $REPORT_DIR");
    }
    if (report->tests.empty()) {
        throw Error("its report holds no tests");
    }
    return std::move(*report);
}

// A report that the script names and did not write, as when `a && b` never came to `b`.
std::string find_missing_report(std::string script, const std::filesystem::path& folder) {
    constexpr std::string_view mark = "$REPORT_DIR/";
    script = replace_all(replace_all(std::move(script), "${REPORT_DIR}", "$REPORT_DIR"), "\"", "");
    for (size_t at = 0; (at = script.find(mark, at)) != std::string::npos;) {
        at += mark.size();
        std::string name = script.substr(at, script.find_first_of(" \n';&|)", at) - at);
        const bool is_literal = name.find_first_of("$*?[{%`") == std::string::npos;
        if (std::error_code absent; is_literal &&
                                    has_ending(name, {".xml", ".tap", ".trx", ".json", ".jsonl"}) &&
                                    !std::filesystem::exists(folder / name, absent)) {
            return name;
        }
    }
    return "";
}

bool has_run_a_test(const TestReport& report) {
    return std::ranges::any_of(report.tests, [](const ReportedTest& test) {
        return test.status != Status::skipped && test.failed_part == FailedPart::test;
    });
}

// Why a failure has kept tests from running; empty if none is known to have.
std::string find_cut_by_failure(const std::string& script, const std::filesystem::path& folder,
                                const TestReport& report) {
    if (std::ranges::count(report.tests, Status::failed, &ReportedTest::status) == 0) {
        return "";
    }
    if (const std::string option = find_fail_fast_option(script); !option.empty()) {
        return option + " hides the tests after a failure; take it out of the command";
    }
    if (const std::string name = find_missing_report(script, folder); !name.empty()) {
        return "the command did not write $REPORT_DIR/" + name + "; let it go on after a failure";
    }
    // A database that is down fails every fixture on both sides, which would read as pre-existing.
    return has_run_a_test(report) ? "" : "none of the suite's tests could start";
}

// A failure in the report explains no more than that the run was not a success.
void weigh_ending(int code, std::string_view output, TestReport& report) {
    const auto failures = std::ranges::count_if(report.tests, is_failure);
    if (code != 0 && failures == 0) {
        throw Error("its report holds no failure");
    }
    // Mocha exits with the number of its failures, which may look like a signal.
    if (code > signal_base && code <= signal_base + last_signal && code != failures) {
        report.aborted = fmt::format("the suite was ended by signal {}", code - signal_base);
        return;
    }
    if (const std::string words = find_early_stop(output);
        !words.empty() && report.aborted.empty()) {
        report.aborted = "the runner stopped before its last test; let it go on. It says: " + words;
    }
    if (failures > 0) {
        add_failures_outside_tests(output, report);
    }
}

}  // namespace

SuiteRun run_for_report(Command command, Seconds limit, const Secrets& secrets) {
    const ScratchFolder folder;
    command.environment["REPORT_DIR"] = folder.path();
    const StrayCatcher strays;
    const Process process(command);
    const std::optional<int> code = process.wait_for(limit);

    const std::string output = process.output();
    SuiteRun run{.output = output + process.errors(), .exit_code = code};
    const std::string shown = secrets.redact(run.output);
    if (!code) {
        run.inconclusive = fmt::format("the suite timed out after {} s; raise its `timeout`{}",
                                       limit.count(), quote_output(shown));
        return run;
    }
    try {
        run.report = find_report(folder.path(), decode_text(output));
        weigh_ending(*code, shown, run.report);
    } catch (const Error& error) {
        run.inconclusive = fmt::format(
            "the suite exited with {}, and {}{}", *code,
            replace_all(error.what(), folder.path().string(), "$REPORT_DIR"), quote_output(shown));
        return run;
    }
    if (run.report.aborted.empty()) {
        run.report.aborted = find_cut_by_failure(command.arguments[2], folder.path(), run.report);
    }
    return run;
}

}  // namespace specgate::inline runner
