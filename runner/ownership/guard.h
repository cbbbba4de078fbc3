// The one way by which a request that may write reaches the service. It lets the request change
// only what the tests made, what they can put back, or what the config names for that.
#pragma once

#include "runner/ownership/creations.h"
#include "runner/ownership/held.h"
#include "runner/ownership/loans.h"

namespace specgate::inline runner {

class Guard {
public:
    Guard(const Caller& caller, OwnResources& own)
        : caller_(caller), loans_(caller, key_), creations_(caller, key_, own, loans_) {}

    // Sends the request, or a harmless one in its place that shows the same. Throws HeldBack if
    // there is none.
    Answer send(const Case& test_case, Prepared request);

    // Undoes what has been written to settings. Returns a violation for each that stays changed.
    std::vector<Violation> put_back() { return loans_.put_back(); }

private:
    void keep_off_others(const Case& test_case, Prepared& request);
    bool borrows_setting(const Prepared& request);

    const Caller& caller_;
    WriteKey key_;
    Loans loans_;
    Creations creations_;
};

}  // namespace specgate::inline runner
