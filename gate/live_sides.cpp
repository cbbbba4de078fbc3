#include "gate/live_sides.h"

#include <optional>

#include <fmt/core.h>

#include "gate/head_leaks.h"
#include "gate/recorded_base.h"
#include "gate/spec_work/former_names.h"
#include "gate/spec_work/trial.h"
#include "gate/target_config.h"
#include "gate/worktree.h"
#include "runner/target_checks.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

// Ids are unique in a record, so where it has several APIs, `suffix` names this one.
void add_to_record(RunRecord part, const std::string& suffix, RunRecord& record) {
    for (Result& result : part.results) {
        if (!result.case_name.empty()) {
            result.id = result.operation + " :: " + result.case_name + suffix;
            result.former_id += result.former_id.empty() ? "" : suffix;
        }
        record.results.push_back(std::move(result));
    }
    record.sources.insert(record.sources.end(), part.sources.begin(), part.sources.end());
}

// Whatever of base's run might name a file.
std::string evidence_text(const Target& target, const ApiTester& tester, const RunRecord& record) {
    std::string text = target.service.commands.start + "\n" + tester.service_output();
    for (const auto& variable : target.variables) {
        text += "\n" + variable.second;
    }
    for (const Result& result : record.results) {
        for (const Violation& violation : result.violations) {
            text += "\n" + violation.message;
        }
    }
    return text;
}

class LiveSides {
public:
    LiveSides(const Change& change, const LiveOptions& options)
        : change_(change), options_(options) {}

    // A mistake in head's settings is reported before any service is started.
    void check(const GatedApi& api) const {
        try {
            make_tester(api, Side::head, api.head.api, change_.repository.root());
        } catch (const Error& error) {
            throw Error(api.head.config.position, error.what());
        }
        require_known_names(api.head.api, api.head.config.target);
        if (api.head.config.target.service.commands.start.empty() && options_.base_record.empty()) {
            throw Error(
                api.head.config.position,
                "a running service can show only one side; add `start`, or record base with "
                "`specgate test --record FILE` and pass --base-record FILE");
        }
    }

    BothSides test(const GatedApi& api, const RecordedBase& recorded) {
        const OpenSide head = [&] { return open_head(api); };
        const auto found = recorded.find(api.head.config.name);
        BothSides sides = found != recorded.end()
                              ? run_against_record(found->second, head)
                              : run_both_sides([&] { return open_base(api, api.base.api); }, head);
        weigh_spec_against_code(
            api, [&] { return open_base(api, api.head.api); }, sides);
        return sides;
    }

private:
    enum class Side { base, head };

    std::shared_ptr<ApiTester> make_tester(const GatedApi& api, Side side, const Api& spec,
                                           const fs::path& root) const {
        const ApiSide& own = side == Side::base ? api.base : api.head;
        const std::string side_name = side == Side::base ? "base" : "head";
        Target target = own.config.target;
        target.service.folder = own.config.dir.empty() ? root : root / own.config.dir;
        target.service.environment = without_git_variables();
        target.service.environment["SPECGATE_SIDE"] = side_name;
        target.service.environment["PWD"] = target.service.folder;
        if (side == Side::base) {
            target.service.environment.merge(search_paths_for_base(checkouts()));
        }
        target.settings.workers = options_.workers;
        target.settings.count_case = options_.count_case;
        target.settings.allows_writes = options_.allows_writes;
        locate_certificates(target, root);
        if (side == Side::head) {
            target.settings.earlier_operations = api.diff.earlier_operations;
        } else if (&spec == &api.head.api) {
            // What the config says of operations and their inputs goes with the spec.
            target.values = api.head.config.target.values;
            target.settings.exclusions = api.head.config.target.settings.exclusions;
        }
        const std::string prefix = fmt::format("{} at {}: ", api.head.config.name, side_name);
        return std::make_shared<ApiTester>(
            spec, api.head.config.name, std::move(target),
            [this, prefix](const std::string& line) { options_.progress(prefix + line); });
    }

    Run open_head(const GatedApi& api) const {
        const auto tester = make_tester(api, Side::head, api.head.api, change_.repository.root());
        return [tester, &api] { return with_former_ids(tester->run(), api.diff); };
    }

    Run open_base(const GatedApi& api, const Api& spec) {
        const Target& target = api.base.config.target;
        if (target.service.commands.start.empty()) {
            return without_evidence(api, "there is no `start`, and no record of this API");
        }
        if (!worktree_) {
            worktree_.emplace(change_.repository, change_.base_commit);
        }
        try {
            return [this, &target, tester = make_tester(api, Side::base, spec, worktree_->path())] {
                return run_base(target, *tester);
            };
        } catch (const Error& error) {
            return without_evidence(api, error.what());
        }
    }

    static Run without_evidence(const GatedApi& api, const std::string& reason) {
        const Source source{.name = api.head.config.name, .inconclusive = reason};
        return [source] { return RunRecord{.sources = {source}}; };
    }

    Checkouts checkouts() const { return {worktree_->path(), change_.repository.root()}; }

    RunRecord run_base(const Target& target, ApiTester& tester) const {
        RunRecord record = tester.run();
        const std::string leak = find_head_path(evidence_text(target, tester, record), checkouts());
        if (!leak.empty()) {
            record.sources[0].inconclusive =
                "the service uses " + leak +
                ", which is head's; make its commands use their own checkout";
        }
        return record;
    }

    const Change& change_;
    const LiveOptions& options_;
    std::optional<Worktree> worktree_;
};

}  // namespace

BothSides test_services(const Change& change, const GatePlan& plan, const LiveOptions& options) {
    LiveSides live(change, options);
    for (const GatedApi& api : plan.apis) {
        if (api.is_tested) {
            live.check(api);
        }
    }
    const RecordedBase recorded =
        options.base_record.empty()
            ? RecordedBase()
            : read_recorded_base(options.base_record, change.base_commit, plan);
    BothSides records;
    for (const GatedApi& api : plan.apis) {
        if (api.is_tested) {
            const std::string suffix =
                plan.apis.size() > 1 ? " [" + api.head.config.name + "]" : "";
            BothSides sides = live.test(api, recorded);
            add_to_record(std::move(sides.base), suffix, records.base);
            add_to_record(std::move(sides.head), suffix, records.head);
        }
    }
    return records;
}

}  // namespace specgate
