// The page's look back: a grid of operations by run, and a chart of the standing failures.
#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "cli/formats/html.h"
#include "gate/history/history_view.h"
#include "support/text.h"

namespace specgate::inline cli::reports {
namespace {

constexpr size_t max_runs = 30;
constexpr size_t max_rows = 200;

std::string title_of(const PastRun& run) {
    return escape_html(fmt::format("{:.7}{} {}, {}", run.code.commit,
                                   run.code.is_dirty ? " with changes" : "", run.kind,
                                   iso_time(run.time)));
}

// The colour is never all: a cell in trouble holds a number.
std::string history_cell(const OperationCounts& counts, const PastRun& run) {
    const size_t troubled = counts.failed + counts.flaky;
    const char* tone = counts.passed > 0 ? "good" : (counts.skipped > 0 ? "plain" : "absent");
    if (troubled > 0) {
        tone = counts.failed > 0 ? "bad" : "wary";
    }
    const std::string number = troubled > 99 ? "99+" : std::to_string(troubled);
    return fmt::format(
        R"(<td class="{}" title="{}: {} passed, {} failed, {} flaky, {} skipped">{}</td>)", tone,
        title_of(run), counts.passed, counts.failed, counts.flaky, counts.skipped,
        troubled > 0 ? number : "");
}

bool has_trouble(const RunGridRow& row) {
    return std::ranges::any_of(
        row.cells, [](const OperationCounts& counts) { return counts.failed + counts.flaky > 0; });
}

std::string history_html(RunGrid grid) {
    const size_t left_out = grid.rows.size() - std::min(grid.rows.size(), max_rows);
    if (left_out > 0) {
        std::stable_partition(grid.rows.begin(), grid.rows.end(), has_trouble);
        grid.rows.resize(max_rows);
    }
    const bool has_one_source = std::ranges::count(grid.rows, grid.rows[0].source,
                                                   &RunGridRow::source) == std::ssize(grid.rows);
    std::string table;
    for (const RunGridRow& row : grid.rows) {
        const std::string source = has_one_source && !row.operation.empty() ? "" : row.source;
        table += fmt::format(R"(<tr><th scope="row">{} <span class="place">{}</span></th>)",
                             escape_html(row.operation), escape_html(source));
        for (size_t column = 0; column < row.cells.size(); ++column) {
            table += history_cell(row.cells[column], grid.runs[column]);
        }
        table += "</tr>\n";
    }
    return fmt::format(
        "<article><h3>Operations in the last {}</h3>\n<div "
        "class=\"grid\"><table>\n{}</table></div>\n"
        "<p>The latest run is on the right. A number counts failed checks, or flaky ones in "
        "yellow.{}"
        "</p></article>\n",
        count_of(grid.runs.size(), "run"), table,
        left_out > 0 ? " Not shown: " + count_of(left_out, "row") + "." : "");
}

std::string history_html(const Backlog& backlog) {
    constexpr double width = 400;
    constexpr double height = 110;
    const auto steps = std::span(backlog.steps).last(std::min(backlog.steps.size(), max_runs));
    const size_t top =
        std::max<size_t>(std::ranges::max(steps, {}, &BacklogStep::standing).standing, 1);
    const double pitch = width / static_cast<double>(std::max<size_t>(steps.size() - 1, 1));
    std::string points;
    std::string dots;
    double x = width - pitch * static_cast<double>(steps.size() - 1);
    for (const BacklogStep& step : steps) {
        const double y =
            height * static_cast<double>(top - step.standing) / static_cast<double>(top);
        points += fmt::format("{:.1f},{:.1f} ", x, y);
        dots += fmt::format(
            R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}: {} (+{} -{})</title></circle>)",
            x, y, title_of(step.run), step.standing, step.added, step.removed);
        x += pitch;
    }
    return fmt::format(
        R"(<article><h3>{summary}</h3>
<svg viewBox="-42 -12 452 148" role="img" aria-label="{summary}">
<path d="M0 0H400M0 110H400"/><polyline points="{points}"/>{dots}
<g text-anchor="end"><text x="-8" y="4">{top}</text><text x="-8" y="114">0</text>
<text x="400" y="130">{last:.10}</text></g><text x="0" y="130">{first:.10}</text>
</svg></article>
)",
        fmt::arg("summary",
                 fmt::format("{}, and {}", count_of(steps.back().standing, "standing failure"),
                             trend_of(backlog))),
        fmt::arg("points", points), fmt::arg("dots", dots), fmt::arg("top", top),
        fmt::arg("first", iso_time(steps.front().run.time)),
        fmt::arg("last", iso_time(steps.back().run.time)));
}

}  // namespace

std::string html_of_history(const Evidence& evidence) {
    const Backlog* const* given = std::get_if<const Backlog*>(&evidence);
    if (given == nullptr && !std::holds_alternative<const Verdict*>(evidence) &&
        !std::holds_alternative<const RunRecord*>(evidence)) {
        return "";
    }
    try {
        const RunGrid grid = read_run_grid(max_runs);
        const Backlog backlog = given != nullptr ? **given : read_backlog();
        const std::string parts = (grid.rows.empty() ? "" : history_html(grid)) +
                                  (backlog.steps.empty() ? "" : history_html(backlog));
        return parts.empty() ? ""
                             : "<h2>History</h2>\n<div class=\"history\">\n" + parts + "</div>\n";
    } catch (const Error& error) {
        return "<h2>History</h2>\n<p>" + escape_html(error.what()) + "</p>\n";
    }
}

}  // namespace specgate::inline cli::reports
