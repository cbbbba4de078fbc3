#include "runner/suites/suite_command.h"

#include <algorithm>

#include <fmt/core.h>

#include "runner/last_words.h"
#include "runner/reports/report_files.h"
#include "support/files.h"
#include "support/strays.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate {
namespace {

// As a shell tells of a child that a signal ended.
constexpr int signal_base = 128;
constexpr int last_signal = 31;

// A runner that writes no file, such as `go test -json`, may report on standard output.
TestReport find_report(const std::filesystem::path& folder, const std::string& output) {
    std::optional<TestReport> report = read_run_files(files_under(folder)).report;
    if (!report) {
        report = read_report("its output", decode_text(output));
    }
    if (!report) {
        throw Error("it wrote no report into $REPORT_DIR");
    }
    if (report->tests.empty()) {
        throw Error("its report holds no tests");
    }
    return std::move(*report);
}

// Mocha exits with the number of its failures, which may look like a signal.
void weigh_exit_code(int code, TestReport& report) {
    const auto failures = std::ranges::count_if(
        report.tests, [](const ReportedTest& test) { return has_failed(test); });
    if (code != 0 && failures == 0) {
        throw Error("its report holds no failure");
    }
    if (code > signal_base && code <= signal_base + last_signal && code != failures) {
        report.aborted = fmt::format("the suite was ended by signal {}", code - signal_base);
    }
}

bool has_run_a_test(const TestReport& report) {
    return std::ranges::any_of(report.tests, [](const ReportedTest& test) {
        return test.status != Status::skipped && test.failed_part == FailedPart::test;
    });
}

}  // namespace

SuiteRun run_for_report(Command command, Seconds limit) {
    const ScratchFolder folder;
    command.environment["REPORT_DIR"] = folder.path();
    const StrayCatcher strays;
    const Process process(command);
    const std::optional<int> code = process.wait_for(limit);

    const std::string output = process.output();
    SuiteRun run{.output = output + process.errors()};
    if (!code) {
        run.inconclusive = fmt::format("the suite timed out after {} s; raise its `timeout`{}",
                                       limit.count(), quote_output(run.output));
        return run;
    }
    try {
        run.report = find_report(folder.path(), output);
        weigh_exit_code(*code, run.report);
    } catch (const Error& error) {
        run.inconclusive =
            fmt::format("the suite exited with {}, and {}{}", *code,
                        replace_all(error.what(), folder.path().string(), "$REPORT_DIR"),
                        quote_output(run.output));
        return run;
    }
    // A database that is down fails every fixture on both sides, which would read as pre-existing.
    const bool has_failure =
        std::ranges::count(run.report.tests, Status::failed, &ReportedTest::status) > 0;
    if (run.report.aborted.empty() && has_failure && !has_run_a_test(run.report)) {
        run.report.aborted = "none of the suite's tests could start";
    }
    return run;
}

}  // namespace specgate
