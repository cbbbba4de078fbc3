// Spares the cases of an operation that turns each request away before it reads the inputs, as when
// no resource can be had for its path.
#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "contracts/cases/case.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

class DeadEnds {
public:
    // `status` is that of the answer, which a skipped result may not show.
    void note(const Case& test_case, int status, const Result& result);

    // Returns whether the case is not worth sending. It then gets the outcome of those before it.
    bool spares(const Case& test_case, Result& result) const;

private:
    // An operation's valid cases so far, or its invalid ones.
    struct Streak {
        int status = 0;
        int length = 0;
        bool is_broken = false;  // One has had another status, or was not skipped.
        Result last;
    };

    mutable std::mutex mutex_;
    std::map<std::pair<const Operation*, Aim>, Streak> streaks_;
};

}  // namespace specgate::inline runner
