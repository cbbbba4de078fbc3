#include "runner/reports/test_report.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/core.h>

#include "support/text.h"
#include "support/text_file.h"

namespace specgate {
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

bool has_failed(const ReportedTest& test) {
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

void tell_namesakes_apart(TestReport& report) {
    std::unordered_map<std::string, int> counts;
    for (ReportedTest& test : report.tests) {
        if (test.is_distinct) {
            const std::string file = test.runner == TestRunner::tap ? "" : test.position.file;
            const int count =
                ++counts[fmt::format("{}\n{}\n{}", file, join(test.groups, "\n"), test.name)];
            test.variant = count == 1 ? "" : fmt::format("{:09}", count);
        }
    }
}

bool is_source_file(std::string_view text) {
    constexpr auto endings = std::to_array<std::string_view>(
        {".bats",    ".c",  ".cc",   ".cjs",   ".cpp", ".cs",    ".cts", ".dart", ".exs",
         ".feature", ".go", ".java", ".js",    ".jsx", ".kt",    ".mjs", ".mts",  ".php",
         ".py",      ".rb", ".rs",   ".scala", ".sh",  ".swift", ".t",   ".ts",   ".tsx"});
    return std::ranges::any_of(endings, [&](std::string_view end) { return text.ends_with(end); });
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

}  // namespace specgate
