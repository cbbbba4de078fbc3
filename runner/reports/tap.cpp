// The Test Anything Protocol, versions 12 to 14. Only points without subtests are tests.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "runner/reports/readers.h"
#include "runner/reports/tap_lines.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

constexpr size_t subtest_indent = 4;

// The points at one indent, with those that they hold.
struct TapLevel {
    std::deque<ReportedTest> tests;
    size_t points = 0;
    std::optional<size_t> planned;
    std::optional<TapPoint> open;  // One that ended in "{", so its subtests may be still to come.
};

class TapReader {
public:
    TapReader(const std::string& path, std::string_view text, TapLines lines)
        : path_(path), budget_(path, text), lines_(lines) {}

    TestReport read() {
        while (next_ < lines_.size() && aborted_.empty()) {
            const std::string_view line = lines_[next_++];
            if (indent_of(line) % subtest_indent == 0) {
                read_line(trim(line), indent_of(line) / subtest_indent);
            }
        }
        if (aborted_.empty()) {
            require_plan();
        }
        std::vector<ReportedTest> unfinished = take_subtests(0);
        std::ranges::move(unfinished, std::back_inserter(levels_[0].tests));
        TestReport report{std::move(levels_[0].tests), aborted_};
        add_unlisted_failures({}, declared_failures_ - failed_points_, report);
        return report;
    }

private:
    TapLevel& level(size_t depth) {
        if (depth >= size_t{max_report_depth}) {
            throw Error({path_, static_cast<int>(next_)},
                        "subtests are nested more than " + count_of(max_report_depth, "level"));
        }
        levels_.resize(std::max(levels_.size(), depth + 1));
        return levels_[depth];
    }

    void read_line(std::string_view line, size_t depth) {
        const size_t place = (depth < levels_.size() ? levels_[depth].points : 0) + 1;
        if (const auto count = read_tap_plan(line)) {
            level(depth).planned = level(depth).planned.value_or(0) + *count;
        } else if (depth == 0 && read_harness_line(line)) {
            return;
        } else if (std::optional<TapPoint> point = read_tap_point(line, place)) {
            failed_points_ += line.starts_with("not") ? 1 : 0;
            add_point(std::move(*point), depth);
        } else if (depth == 0 && line.starts_with("# fail ")) {
            declared_failures_ += std::atoi(std::string(trim(line.substr(7)).substr(0, 9)).c_str());
        } else if (line == "}" && depth < levels_.size() && levels_[depth].open) {
            close_braces(depth);
        } else if (lowercase(line.substr(0, 9)) == "bail out!") {
            bail_out(trim(line.substr(9)));
        }
    }

    // `prove -v` opens each script with "t/cart.t ....", and ends it with a bare "ok".
    bool read_harness_line(std::string_view line) {
        const std::string_view script = line.substr(0, line.find(" .."));
        const bool is_opening =
            script.size() < line.size() && !contains(script, " ") &&
            line.find_first_not_of(". ", script.size()) == std::string_view::npos;
        script_ = is_opening ? std::string(script) : script_;
        return is_opening || (!script_.empty() && line == "ok");
    }

    void add_point(TapPoint point, size_t depth) {
        ++level(depth).points;
        next_ += read_diagnostics(lines_.subspan(next_), point);
        levels_[depth].open = point.test.name.ends_with('{') ? std::optional(point) : std::nullopt;
        add_with_subtests(std::move(point), depth);
    }

    // The point that opened them has been taken for a test.
    void close_braces(size_t depth) {
        TapPoint point = *std::exchange(levels_[depth].open, std::nullopt);
        if (!levels_[depth].tests.empty()) {
            levels_[depth].tests.pop_back();
        }
        point.test.name.erase(point.test.name.find_last_not_of(" {") + 1);
        add_with_subtests(std::move(point), depth);
    }

    // A point that has subtests is kept only for a failure that they do not explain.
    void add_with_subtests(TapPoint point, size_t depth) {
        ReportedTest& test = point.test;
        std::vector<ReportedTest> subtests = take_subtests(depth);
        const bool has_own_failure =
            point.has_own_failure ||
            std::ranges::count(subtests, Status::failed, &ReportedTest::status) == 0;
        if (depth == 0 && !script_.empty()) {
            test.groups = {script_};
        }
        budget_.spend(size_of_name(test) * (subtests.size() + 1));
        for (ReportedTest& subtest : subtests) {
            subtest.groups.insert(subtest.groups.begin(), test.name);
            subtest.groups.insert(subtest.groups.begin(), test.groups.begin(), test.groups.end());
            subtest.status = test.status == Status::skipped ? Status::skipped : subtest.status;
            levels_[depth].tests.push_back(std::move(subtest));
        }
        if (subtests.empty() || (test.status == Status::failed && has_own_failure)) {
            test.failed_part = subtests.empty() ? test.failed_part : FailedPart::suite;
            levels_[depth].tests.push_back(std::move(test));
        }
    }

    std::vector<ReportedTest> take_subtests(size_t depth) {
        std::vector<ReportedTest> subtests;
        for (size_t deeper = depth + 1; deeper < levels_.size(); ++deeper) {
            std::ranges::move(levels_[deeper].tests, std::back_inserter(subtests));
        }
        levels_.resize(depth + 1);
        return subtests;
    }

    void bail_out(std::string_view reason) {
        levels_[0].tests.push_back({.name = "Bail out!",
                                    .status = Status::failed,
                                    .failed_part = FailedPart::suite,
                                    .message = std::string(reason)});
        aborted_ = "the tests bailed out";
    }

    void require_plan() const {
        const TapLevel& top = levels_[0];
        const Position end{path_, static_cast<int>(lines_.size())};
        const bool has_open_subtest = levels_.size() > 1 && levels_.back().points > 0;
        if (!top.planned || has_open_subtest) {
            throw Error(end, "this report is cut off: no plan such as 1..5 says that it is whole");
        }
        if (*top.planned != top.points) {
            throw Error(end,
                        fmt::format("this report is cut off or damaged: it plans {}, and holds {}",
                                    count_of(*top.planned, "test"), top.points));
        }
    }

    std::string path_;
    NameBudget budget_;
    TapLines lines_;
    size_t next_ = 0;
    std::deque<TapLevel> levels_{1};
    long long failed_points_ = 0;
    long long declared_failures_ = 0;  // In a comment such as "# fail 2".
    std::string script_;
    std::string aborted_;
};

bool is_mark_of_tap(std::string_view line) {
    const auto is_first_point = [&](std::string_view start) {
        return line == start.substr(0, start.size() - 1) || line.starts_with(start);
    };
    return line.starts_with("TAP version ") || line.starts_with("Bail out!") ||
           read_tap_plan(line) || is_first_point("ok 1 ") || is_first_point("not ok 1 ");
}

}  // namespace

std::optional<TestReport> read_tap(const std::string& path, std::string_view text) {
    const std::string plain = without_colours(text);
    const std::vector<std::string_view> lines = lines_in(plain);
    if (std::ranges::none_of(lines, is_mark_of_tap)) {
        return std::nullopt;
    }
    return TapReader(path, text, lines).read();
}

}  // namespace specgate::inline runner
