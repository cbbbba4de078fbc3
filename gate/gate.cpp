#include "gate/gate.h"

#include "gate/run_checks.h"
#include "gate/source_checks.h"
#include "gate/verdict_file.h"
#include "support/files.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

// The source is read before any command runs, since a build may write into the tree.
void examine(const Change& change, const LiveOptions& options, Verdict& verdict) {
    const GatePlan plan = plan_gate(change);
    verdict.policy = plan.policy;
    verdict.notes = plan.notes;
    const std::vector<DepartedTest> departed = check_sources(change, plan, verdict);
    check_runs(change, plan, options, departed, verdict);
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
            examine(Change(repository, target), options, verdict);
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
