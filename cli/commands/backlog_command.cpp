#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "gate/history/history_view.h"
#include "runner/history/backlog_file.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

constexpr size_t shown_runs = 10;

std::string age_of(const StandingFailure& failure, Moment now) {
    const std::string commit =
        failure.first_commit.empty() ? "" : fmt::format(" at {:.12}", failure.first_commit);
    const size_t days = age_in_days(failure, now);
    return fmt::format("first seen{} {}; has stood for {}", commit,
                       days == 0 ? "today" : count_of(days, "day") + " ago",
                       count_of(failure.age_in_runs, "run"));
}

ReportEntry entry_for(const StandingFailure& failure, Moment now) {
    const PastResult& result = failure.result;
    ReportEntry entry{std::string(state_of(failure)), {result.id + " [" + result.source + "]"}};
    for (const std::string& text :
         {result.pending, split(result.message, '\n').front(), age_of(failure, now)}) {
        if (!text.empty()) {
            entry.details.push_back({text});
        }
    }
    if (failure.flakes > 0) {
        entry.details.push_back(
            {fmt::format("flaked in {} of {} ({:.0f}%)", failure.flakes,
                         count_of(failure.runs, "run"), 100 * flake_rate_of(failure))});
    }
    return entry;
}

ReportEntry entry_for(const std::vector<BacklogStep>& steps) {
    const size_t count = std::min(steps.size(), shown_runs);
    ReportEntry entry{"trend",
                      {fmt::format("the last {} of {}", count, count_of(steps.size(), "run"))}};
    for (size_t index = steps.size() - count; index < steps.size(); ++index) {
        const auto& [run, standing, added, removed] = steps[index];
        const std::string code = run.code.commit.substr(0, 12) + (run.code.is_dirty ? "*" : "");
        entry.details.push_back(
            {fmt::format("{}  {:13}  {:6}  {:4} standing  +{} -{}", iso_time(run.time), code,
                         run.kind, standing, added, removed)});
    }
    return entry;
}

Report report_of_backlog(const Backlog& backlog, Moment now) {
    if (backlog.steps.empty()) {
        return {"BACKLOG",
                "no run of this branch is in history yet; `gate`, `test` and `record` add theirs"};
    }
    Report report{"BACKLOG",
                  fmt::format("{}, and {}", count_of(backlog.failures.size(), "standing failure"),
                              trend_of(backlog))};
    for (const StandingFailure& failure : backlog.failures) {
        report.entries.push_back(entry_for(failure, now));
    }
    report.entries.push_back(entry_for(backlog.steps));
    return report;
}

ExitCode run_backlog(Branches branches, Format format) {
    const Backlog backlog = read_backlog(branches);
    const Moment now = present_moment();
    print_result(report_of_backlog(backlog, now), backlog_to_json(backlog, now), format, &backlog);
    return ExitCode::success;
}

}  // namespace

Subcommand backlog_command() {
    const auto wants_all = std::make_shared<bool>(false);
    return {"backlog",
            "List the standing failures and flakes, and how their number moves",
            {"specgate backlog"},
            {{"--all", "", wants_all.get(), "Count the runs of other branches too"}},
            [wants_all](Format format) {
                return run_backlog(*wants_all ? Branches::all : Branches::current, format);
            }};
}

}  // namespace specgate::inline cli
