#include "runner/calls/throttle.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <optional>

#include <curl/curl.h>
#include <fmt/format.h>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int max_resends = 5;
constexpr int max_hopeless_in_a_row = 3;
constexpr int max_heeded_outages = 3;
constexpr Seconds first_guess(0.5);
constexpr Seconds min_wait(0.05);
constexpr Seconds max_wait(120);

// Seconds, or a date, which is read against the service's own clock where it shows that.
std::optional<Seconds> wait_asked_by(const HttpResponse& response) {
    const std::string text = find_header(response.headers, "Retry-After").value_or("");
    if (!text.empty() && text.find_first_not_of("0123456789.") == std::string::npos) {
        return Seconds(std::strtod(text.c_str(), nullptr));
    }
    const std::time_t then = curl_getdate(text.c_str(), nullptr);
    const std::time_t shown =
        curl_getdate(find_header(response.headers, "Date").value_or("").c_str(), nullptr);
    const std::time_t now = shown > 0 ? shown : std::time(nullptr);
    return then > 0 ? std::optional(Seconds(std::difftime(then, now))) : std::nullopt;
}

}  // namespace

void Throttle::wait() const {
    wait_until([&] {
        throw_if_interrupted();
        const std::scoped_lock lock(mutex_);
        return Clock::now() >= resume_at_;
    });
}

void Throttle::pause_for(Seconds time) {
    const auto start = std::max(Clock::now(), resume_at_);
    resume_at_ = std::max(start, Clock::now() + std::chrono::ceil<Clock::duration>(time));
    waited_ += resume_at_ - start;
}

bool Throttle::back_off(const Operation& operation, const HttpResponse& response, int resends) {
    const std::scoped_lock lock(mutex_);
    ++refusals_;
    if (find_response(operation, response.status) == nullptr) {
        undocumented_.insert(name_of(operation));
    }
    const Seconds time = wait_asked_by(response).value_or(first_guess * std::pow(2, resends));
    if (time <= max_wait && resends < max_resends) {
        pause_for(std::max(time, min_wait));
        return true;
    }
    hopeless_.insert(&operation);
    has_stopped_ = has_stopped_ || time > max_wait || ++hopeless_in_a_row_ >= max_hopeless_in_a_row;
    return false;
}

void Throttle::heed(const HttpResponse& response) {
    const std::scoped_lock lock(mutex_);
    hopeless_in_a_row_ = 0;
    const std::optional<Seconds> time =
        response.status == 503 ? wait_asked_by(response) : std::nullopt;
    if (time && *time <= max_wait && ++outages_ <= max_heeded_outages) {
        pause_for(*time);
    }
}

bool Throttle::has_slowed() const {
    const std::scoped_lock lock(mutex_);
    return refusals_ > 0;
}

bool Throttle::has_given_up_on(const Operation& operation) const {
    const std::scoped_lock lock(mutex_);
    return has_stopped_ || hopeless_.contains(&operation);
}

std::string Throttle::summary() const {
    const std::scoped_lock lock(mutex_);
    if (refusals_ == 0) {
        return "";
    }
    const std::string undocumented =
        abbreviate(join({undocumented_.begin(), undocumented_.end()}, ", "), 200);
    return fmt::format("the service answered 429 to {}, and the run waited {:.1f} s for it{}{}",
                       count_of(refusals_, "request"), waited_.count(),
                       undocumented.empty() ? "" : "; the spec has no 429 for ", undocumented);
}

}  // namespace specgate::inline runner
