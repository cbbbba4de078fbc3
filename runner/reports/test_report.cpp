#include "runner/reports/test_report.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/digest.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

constexpr size_t max_lines = 8;
constexpr size_t max_line_length = 500;

bool is_stack_frame(std::string_view line) {
    return line.starts_with("at ") && (contains(line, "(") || contains(line, ":"));
}

template <typename Iterator>
std::vector<std::string> telling_lines(Iterator line, Iterator end) {
    std::vector<std::string> kept;
    for (; line != end && kept.size() < max_lines; ++line) {
        const std::string plain(trim(without_colours(*line)));
        if (!plain.empty() && !is_stack_frame(plain)) {
            kept.push_back(abbreviate(plain, max_line_length));
        }
    }
    return kept;
}

}  // namespace

bool is_failure(const ReportedTest& test) {
    return test.status == Status::failed || test.status == Status::flaky;
}

void add_report(TestReport report, std::optional<TestReport>& all) {
    if (!all) {
        all = std::move(report);
        return;
    }
    std::ranges::move(report.tests, std::back_inserter(all->tests));
    all->aborted = all->aborted.empty() ? report.aborted : all->aborted;
}

void count_occurrences(TestReport& report) {
    std::vector<std::pair<std::uint64_t, Occurrence*>> by_name;
    for (ReportedTest& test : report.tests) {
        // TAP gives the file of a failed test alone.
        const std::string file = test.runner == TestRunner::tap ? "" : test.position.file;
        const std::string name = fmt::format("{}\n{}\n{}\n{}\n{}", file, test.occurrence.project,
                                             test.variant, join(test.groups, "\n"), test.name);
        if (test.occurrence.count == 0) {
            by_name.emplace_back(Digest().add(name).number(), &test.occurrence);
        }
    }
    std::ranges::stable_sort(by_name, {}, [](const auto& entry) { return entry.first; });
    for (auto first = by_name.begin(), end = first; first != by_name.end(); first = end) {
        end = std::find_if(first, by_name.end(),
                           [&](const auto& entry) { return entry.first != first->first; });
        for (auto entry = first; entry != end; ++entry) {
            entry->second->index = static_cast<int>(entry - first) + 1;
            entry->second->count = static_cast<int>(end - first);
        }
    }
}

void add_unlisted_failures(std::vector<std::string> groups, long long count, TestReport& report) {
    constexpr long long max_told_apart = 20;
    if (count > 0) {
        report.tests.push_back(
            {.groups = std::move(groups),
             .name = "(unlisted failures)",
             .status = Status::failed,
             .failed_part = FailedPart::suite,
             .message = fmt::format("the report's totals count {} that it does not list",
                                    count_of(static_cast<size_t>(count), "failure")),
             .traces = std::vector<std::string>(
                 static_cast<size_t>(std::min(count, max_told_apart)), "unlisted")});
    }
}

bool is_source_file(std::string_view text) {
    // In alphabetical order.
    static constexpr auto endings = std::to_array<std::string_view>(
        {".bats",    ".c",  ".cc",   ".cjs",   ".cpp", ".cs",    ".cts", ".dart", ".exs",
         ".feature", ".go", ".java", ".js",    ".jsx", ".kt",    ".mjs", ".mts",  ".php",
         ".py",      ".rb", ".rs",   ".scala", ".sh",  ".swift", ".t",   ".ts",   ".tsx"});
    const size_t dot = text.rfind('.');
    return dot != std::string_view::npos && std::ranges::binary_search(endings, text.substr(dot));
}

std::string without_colours(std::string_view text) {
    std::string plain;
    for (size_t start = 0; (start = text.find("\033[")) != std::string_view::npos;) {
        plain += text.substr(0, start);
        text.remove_prefix(
            std::min(text.find_first_not_of("0123456789;", start + 2), text.size() - 1) + 1);
    }
    return plain += text;
}

std::string opening_lines(std::string_view output) {
    const std::vector<std::string_view> lines = lines_in(output);
    return join(telling_lines(lines.begin(), lines.end()), "\n");
}

std::string closing_lines(std::string_view output) {
    const std::vector<std::string_view> lines = lines_in(output);
    std::vector<std::string> kept = telling_lines(lines.rbegin(), lines.rend());
    std::ranges::reverse(kept);
    return join(kept, "\n");
}

}  // namespace specgate::inline runner
