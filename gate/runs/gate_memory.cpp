#include "gate/runs/gate_memory.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "gate/history/project_history.h"
#include "gate/runs/base_reuse.h"
#include "gate/runs/recorded_base.h"
#include "runner/records/record_file.h"
#include "support/digest.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

constexpr std::ptrdiff_t max_runs_searched = 200;

// Only committed code of the target counts, or running the gate twice would excuse a new flake.
std::vector<StandingFailure> find_known_flakes(const Change& change) {
    const History history = open_history();
    std::vector<PastRun> runs = history.runs();
    const std::vector<std::string> line =
        split(change.repository.run({"rev-list", change.target_commit, "--"}), '\n');
    const std::set<std::string> commits(line.begin(), line.end());
    std::erase_if(runs, [&](const PastRun& run) {
        return run.code.is_dirty || run.code.commit.empty() || !commits.contains(run.code.commit);
    });
    runs.erase(runs.begin(), runs.end() - std::min(std::ssize(runs), max_runs_searched));
    std::vector<StandingFailure> flakes = backlog_of(history, runs).failures;
    std::erase_if(flakes, [](const StandingFailure& failure) {
        return failure.result.status != Status::flaky;
    });
    return flakes;
}

bool is_same_flake(const PastResult& past, const Result& result) {
    if (past.source != result.source || past.id != bare_id(result)) {
        return false;
    }
    const std::vector<std::string> known = split(past.violations, '\n');
    return std::ranges::all_of(result.violations, [&](const Violation& violation) {
        return std::ranges::count(known, text_of(violation.id)) > 0;
    });
}

}  // namespace

GateMemory::GateMemory(const Change& change, const GatePlan& plan, const LiveOptions& options)
    : change_(change), options_(options) {
    if (!runs_anything(plan)) {
        return;
    }
    warn(try_history([&] {
        head_code_ = present_code();
        conditions_ = conditions_of_base(change, plan, options);
        if (!change.repository.run({"ls-files", "--", ".specgate", ":!.specgate/.gitignore"})
                 .empty()) {
            throw Error("git tracks files in .specgate/, so a change could rewrite it");
        }
        known_flakes_ = find_known_flakes(change);
        is_trusted_ = true;
    }));
}

void GateMemory::warn(const std::string& warning) {
    if (!warning.empty() && !std::exchange(has_warned_, true)) {
        notes_.push_back(warning);
    }
}

std::string GateMemory::fingerprint_of(const std::string& source) const {
    return change_.base_commit + " " + Digest().add(conditions_).add(source).text();
}

void GateMemory::mark_known_flakes(RunRecord& head) const {
    for (Result& result : head.results) {
        const auto is_known = [&](const StandingFailure& flake) {
            return is_same_flake(flake.result, result);
        };
        result.has_flaked_before =
            has_failed(result) && std::ranges::any_of(known_flakes_, is_known);
    }
}

std::optional<BothSides> GateMemory::run_with_kept_base(const std::string& source,
                                                        SidesToRun sides) {
    Moment time = 0;
    warn(try_history([&] {
        if (const std::optional<KeptBase> kept = open_history().find_base(fingerprint_of(source))) {
            sides.known_base = as_base(parse_record("history.json", kept->record));
            time = kept->time;
        }
    }));
    if (!sides.known_base) {
        return std::nullopt;
    }
    if (!still_holds(*sides.known_base, sides.open_base)) {
        options_.progress(source + ": base no longer fails as it was recorded, so it runs afresh");
        return std::nullopt;
    }
    notes_.push_back(fmt::format(
        "{}: reused the recorded base run of {:.12} from {}; --no-reuse runs base again", source,
        change_.base_commit, iso_time(time)));
    return run_sides(sides);
}

void GateMemory::keep_base(const std::string& source, const RunRecord& base) {
    fresh_bases_.insert(source);
    if (is_trusted_ && is_worth_keeping(base)) {
        warn(try_history(
            [&] { open_history().keep_base(fingerprint_of(source), record_to_json(base)); }));
    }
}

BothSides GateMemory::run(const std::string& source, SidesToRun sides) {
    sides.annotate = [this, annotate = sides.annotate](BothSides& records) {
        mark_known_flakes(records.head);
        if (annotate) {
            annotate(records);
        }
    };
    if (sides.known_base) {
        return run_sides(sides);
    }
    if (is_trusted_ && !options_.forbids_reuse) {
        if (std::optional<BothSides> records = run_with_kept_base(source, sides)) {
            return std::move(*records);
        }
    }
    BothSides records = run_sides(sides);
    keep_base(source, records.base);
    return records;
}

std::vector<std::string> GateMemory::remember(const BothSides& records) {
    RunRecord base = records.base;
    std::erase_if(base.sources, [&](const Source& source) {
        return !fresh_bases_.contains(source.name) || !source.doubt.empty();
    });
    if (is_trusted_) {
        warn(try_history([&] {
            remember_run(base, "base", code_of_commit(change_.repository, change_.base_commit));
            remember_run(records.head, "head", head_code_);
        }));
    }
    return notes_;
}

}  // namespace specgate::inline gate
