// Reads the config and the specs as they were before the change.
#pragma once

#include <optional>
#include <string>

#include "gate/plan/gate_plan.h"

namespace specgate::inline gate {

// A file that was not there yet is no obstacle. One that cannot be read, or that git ignores, is
// added to the plan's blind spots: with head's version on both sides, no change to it would show.
class EarlierFiles {
public:
    EarlierFiles(const Change& change, GatePlan& plan) : change_(change), plan_(plan) {}

    // `where` names the tree, as "the merge base" does.
    std::optional<Config> config_in(const FileTree& files, const std::string& where);

    // Nothing if base has no spec at this path, or a blind spot.
    std::optional<Api> spec_at(const std::string& path, const Api& head);

    // Looks where each side's config has the spec, and then among the files that the change moves
    // away. Gives head's own if that is all there is.
    Api spec_before(const std::string& base_path, const std::string& head_path, const Api& head);

private:
    void require_tracked(const std::string& path, const std::string& at_head);
    void add_blind_spot(const std::string& reason, const std::string& at_head);
    std::optional<Api> find_moved_spec(const Api& head) const;

    const Change& change_;
    GatePlan& plan_;
};

}  // namespace specgate::inline gate
