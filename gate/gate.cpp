#include "gate/gate.h"

#include "gate/compare.h"
#include "gate/fixture_drift.h"
#include "gate/verdict_file.h"
#include "runner/record_file.h"
#include "support/files.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

void add_spec_changes(const GatePlan& plan, Verdict& verdict) {
    for (const GatedApi& api : plan.apis) {
        const std::string& before = api.base.api.digest;
        const std::string& after = api.head.api.digest;
        if (before == after) {
            continue;
        }
        std::ranges::move(find_spec_changes(api.base.api, api.head.api),
                          std::back_inserter(verdict.spec_changes));
        if (!before.empty() && !after.empty()) {
            verdict.notes.push_back(api.head.config.spec +
                                    " changed; only operations, statuses and latency are "
                                    "itemised, so read its diff");
        }
    }
}

void add_loosenings(const Change& change, const GatePlan& plan, Verdict& verdict) {
    std::vector<ApiChange> apis;
    apis.reserve(plan.apis.size());
    for (const GatedApi& api : plan.apis) {
        apis.push_back({&api.base.api, &api.head.api, api.head.config.dir});
    }
    const TreeChange trees{change.base_files, change.head_files, change.changed, change.files};
    LooseningReport report = find_loosenings(trees, plan.test_files, apis);

    verdict.loosenings = plan.config_loosenings;
    std::ranges::move(report.loosenings, std::back_inserter(verdict.loosenings));
    std::ranges::move(report.notes, std::back_inserter(verdict.notes));
    std::ranges::move(
        report.unknowns,
        std::back_inserter(plan.policy.loosening_blocks ? verdict.inconclusive : verdict.notes));
}

// Empty where the working tree differs from HEAD.
std::string head_commit(const Repository& repository) {
    const std::string commit = repository.resolve("HEAD");
    return repository.changed_since(commit).empty() ? commit : "";
}

// The source is read before any command runs, since a build may write into the tree.
BothSides examine(const Change& change, const LiveOptions& options, Verdict& verdict) {
    const GatePlan plan = plan_gate(change);
    verdict.policy = plan.policy;
    verdict.notes = plan.notes;
    add_spec_changes(plan, verdict);
    add_loosenings(change, plan, verdict);
    add_fixture_drift(change, plan, verdict);

    const std::string commit = head_commit(change.repository);
    BothSides records = test_services(change, plan, options);
    records.base.commit = change.base_commit;
    records.head.commit = commit;
    compare_runs(records.base, records.head, verdict);
    return records;
}

}  // namespace

Verdict run_gate(const std::string& target, const LiveOptions& options) {
    Verdict verdict;
    try {
        const Repository repository;
        const fs::path folder = repository.root() / ".specgate";
        write_file_atomically(folder / ".gitignore", "*\n");

        // Should this run be cut short, an earlier verdict must not be taken for its own.
        fs::remove(folder / "verdict.json");
        try {
            const BothSides records = examine(Change(repository, target), options, verdict);
            write_file_atomically(folder / "base.json", record_to_json(records.base));
            write_file_atomically(folder / "head.json", record_to_json(records.head));
        } catch (const Error& error) {
            verdict.inconclusive.emplace_back(error.what());
        }
        write_file_atomically(folder / "verdict.json", verdict_to_json(verdict));
    } catch (const Error& error) {
        verdict.inconclusive.emplace_back(error.what());
    }
    return verdict;
}

}  // namespace specgate
