#include "gate/run_checks.h"

#include "gate/compare.h"
#include "gate/spec_work/listing.h"
#include "runner/record_file.h"
#include "support/files.h"

namespace specgate {
namespace {

// Empty where the working tree differs from HEAD.
std::string head_commit(const Repository& repository) {
    const std::string commit = repository.resolve("HEAD");
    return repository.changed_since(commit).empty() ? commit : "";
}

}  // namespace

void check_runs(const Change& change, const GatePlan& plan, const LiveOptions& options,
                const std::vector<DepartedTest>& /*departed*/, Verdict& verdict) {
    const std::string commit = head_commit(change.repository);
    BothSides records = test_services(change, plan, options);
    records.base.commit = change.base_commit;
    records.head.commit = commit;
    compare_runs(records.base, records.head, verdict);
    relate_to_spec_changes(plan, records, verdict);

    const std::filesystem::path folder = change.repository.root() / ".specgate";
    write_file_atomically(folder / "base.json", record_to_json(records.base));
    write_file_atomically(folder / "head.json", record_to_json(records.head));
}

}  // namespace specgate
