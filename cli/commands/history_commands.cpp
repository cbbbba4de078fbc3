#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "gate/history/upkeep.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

// `action` is a word of ours, such as "pruned".
ExitCode print_counts(const char* action, const UpkeepCounts& counts, Format format) {
    const Report report{
        uppercase(action),
        fmt::format("{}; history holds {}", count_of(counts.affected, "run"), counts.held)};
    const Json json{
        {"format", 1}, {"action", action}, {"runs", counts.affected}, {"held", counts.held}};
    print_result(report, pretty_json(json), format);
    return ExitCode::success;
}

ExitCode prune(const PruneLimits& limits, Format format) {
    if (limits.runs < 0 && limits.days < 0) {
        throw Error("say what is to stay, with --keep N or --days N");
    }
    return print_counts("pruned", prune_history(limits), format);
}

}  // namespace

Subcommand history_prune_command() {
    const auto limits = std::make_shared<PruneLimits>();
    return {
        "history prune",
        "Remove old runs",
        {"specgate history prune --keep 200"},
        {{"--keep", "N", &limits->runs, "Keep at most the latest N runs", Demand::none, {{0, 1e9}}},
         {"--days",
          "N",
          &limits->days,
          "Keep only the runs of the last N days",
          Demand::none,
          {{0, 1e5}}}},
        [limits](Format format) { return prune(*limits, format); },
        Reporting::summary};
}

Subcommand history_export_command() {
    const auto path = std::make_shared<std::string>();
    return {
        "history export",
        "Write all runs to one file, such as a CI artifact",
        {"specgate history export history.db"},
        {{"FILE", "FILE", path.get(), "The file to write", Demand::presence}},
        [path](Format format) { return print_counts("exported", export_history(*path), format); },
        Reporting::summary};
}

Subcommand history_merge_command() {
    const auto paths = std::make_shared<std::vector<std::string>>();
    return {
        "history merge",
        "Add the runs of exported histories",
        {"specgate history merge artifacts/*.db"},
        {{"FILE", "FILE", paths.get(), "What `history export` wrote, or a folder of *.db files",
          Demand::presence}},
        [paths](Format format) { return print_counts("merged", merge_histories(*paths), format); },
        Reporting::summary};
}

}  // namespace specgate::inline cli
