// The `paths` of an API or a suite: the files whose change makes the gate run it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loosening/finding/loosening.h"

namespace specgate::inline gate {

// A view of an entry of the config, which must outlive it.
class WatchedPaths {
public:
    template <typename Entry>
    explicit WatchedPaths(const Entry& entry)
        : globs_(entry.paths), dir_(entry.dir), position_(entry.position) {}

    // `trusted` is the target's entry. Narrowing `paths` must not take effect in the change that
    // does it.
    bool is_touched(const WatchedPaths& trusted, const std::vector<std::string>& changed) const;

    // Globs may follow files that move, so it is head's `files` that are compared.
    std::optional<Loosening> find_narrowing_from(const WatchedPaths& base,
                                                 const std::vector<std::string>& files) const;

    bool holds(const std::string& file) const;

private:
    std::string as_written() const;

    const std::vector<std::string>& globs_;
    const std::string& dir_;
    const Position& position_;
};

}  // namespace specgate::inline gate
