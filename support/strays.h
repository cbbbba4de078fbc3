// Ends the daemons that our commands leave behind, which no process group holds any more.
#pragma once

#include <set>

#include <sys/types.h>

namespace specgate {

// Orphaned descendants of a Process become our own children. Those that arrive during this
// object's life end with it; those that were there before are left alone.
class StrayCatcher {
public:
    StrayCatcher();
    ~StrayCatcher();
    StrayCatcher(const StrayCatcher&) = delete;
    StrayCatcher& operator=(const StrayCatcher&) = delete;

    // How many have arrived and are still running.
    size_t living() const;

private:
    std::set<pid_t> spared_;
};

}  // namespace specgate
