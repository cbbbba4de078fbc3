// An entry of the config may need the files of its `paths`; or without those, all in its `dir`.
#include "gate/runs/sparse_gaps.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/config/config_paths.h"

namespace specgate::inline gate {
namespace {

// A changed file that the entry watches is why it runs, wherever that file is.
template <typename Entry>
bool may_need(const Entry& entry, const std::string& file, const Change& change) {
    const bool is_in_dir = entry.dir.empty() || file.starts_with(entry.dir + "/");
    if (entry.paths.empty()) {
        return is_in_dir || std::ranges::binary_search(change.changed, file);
    }
    return WatchedPaths(entry).holds(file) || (is_in_dir && !entry.dir.empty());
}

template <typename Entry>
void refuse_gaps_of(const Entry& base, const Entry& head, const Change& change) {
    for (const std::string& file : change.working_tree.value().left_out()) {
        if (may_need(base, file, change) || may_need(head, file, change)) {
            throw Error(head.position,
                        fmt::format("{} cannot be run, since the sparse checkout leaves out {}; "
                                    "add that with `git sparse-checkout add`, or list what {} "
                                    "depends on under its `paths`",
                                    head.name, file, head.name));
        }
    }
}

}  // namespace

void refuse_sparse_gaps(const Change& change, const GatePlan& plan) {
    for (const GatedApi& api : plan.apis) {
        if (api.is_tested) {
            refuse_gaps_of(api.base.config, api.head.config, change);
        }
    }
    for (const GatedSuite& suite : plan.suites) {
        refuse_gaps_of(suite.base, suite.head, change);
    }
}

}  // namespace specgate::inline gate
