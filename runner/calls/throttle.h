// Waits as long as a service asks, and knows when waiting is no use.
#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <string>

#include "contracts/http/http.h"
#include "specs/model/api.h"
#include "support/interrupt.h"

namespace specgate::inline runner {

class Throttle {
public:
    // Returns once the wait that was last asked for is over.
    void wait() const;

    // For a 429, after that many resends. Returns whether the request is worth sending again.
    bool back_off(const Operation& operation, const HttpResponse& response, int resends);

    // For any other answer. A 503 is a failure, but its Retry-After delays the next request.
    void heed(const HttpResponse& response);

    bool has_slowed() const;
    bool has_given_up_on(const Operation& operation) const;

    // What there is to report; empty if the service never asked for a wait.
    std::string summary() const;

private:
    void pause_for(Seconds time);

    mutable std::mutex mutex_;
    std::chrono::steady_clock::time_point resume_at_;
    Seconds waited_{0};
    int refusals_ = 0;
    int outages_ = 0;
    int hopeless_in_a_row_ = 0;
    bool has_stopped_ = false;
    std::set<const Operation*> hopeless_;
    std::set<std::string> undocumented_;
};

}  // namespace specgate::inline runner
