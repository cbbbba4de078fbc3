// All requests of one run pass through here: to be signed, paced, and kept from overlapping.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <shared_mutex>
#include <string>
#include <vector>

#include "contracts/cases/case.h"
#include "contracts/checks/violation.h"
#include "runner/calls/run_settings.h"
#include "runner/calls/throttle.h"

namespace specgate::inline runner {

// A violation in the answer to a request that no check of that operation had sent.
struct Stray {
    const Operation* operation = nullptr;
    Violation violation;
    std::string curl;
};

// The status of a request on which the service has hung up. A proxy or a container's port does so
// for a service that has died behind it.
constexpr int no_answer = 0;

// An answer such as 401 or 503, which a service gives to all requests once it has stopped serving.
struct Rebuff {
    const Operation* operation = nullptr;
    int status = 0;

    auto operator<=>(const Rebuff&) const = default;  // NOLINT(modernize-use-nullptr)
};

enum class Latency { ignored, counted };

class Session {
public:
    Session(const Api& api, const RunSettings& settings);

    const RunSettings& settings() const { return settings_; }
    const Keyring& keyring() const { return *keyring_; }
    const Throttle& throttle() const { return throttle_; }

    // Why the operation is not called; empty if it is.
    std::string obstacle_to(const Operation& operation) const;

    // Sends again only after a 429, or when a mock asks for credentials. Throws an Error if the
    // service is down or stuck.
    Exchange send(const Operation& operation, const HttpRequest& request, const CredentialUse& use,
                  const std::string& purpose);

    // Whether a GET of that target has succeeded, and no write since may have removed anything.
    bool has_just_read(const std::string& target) const;

    // True only the first time that it is asked of an operation.
    bool takes_first_call(const Operation& operation);

    // Keeps what is wrong with an answer that served another check, so that it is not lost.
    void keep_strays(const Operation& operation, const Exchange& exchange, const std::string& curl,
                     Latency latency = Latency::ignored);
    void keep_stray(Stray stray);
    const std::vector<Stray>& strays() const { return strays_; }

    // Forgets the strays of that status, except among the first `count`.
    void forget_strays(size_t count, int status);

    size_t request_count() const { return request_count_; }

    // Each operation's rebuffs of one status are given out only once.
    void note_rebuff(const Operation& operation, const Exchange& exchange);
    std::set<Rebuff> take_rebuffs();

    // For a service that was started again, and may have other credentials now.
    void begin_anew();

    // The operation is called no more, for this reason.
    void ban(const Operation& operation, std::string reason);

    // The command that repeats a request, with variables for its secrets.
    std::string curl_for(const Operation& operation, const HttpRequest& request,
                         const CredentialUse& use) const;

private:
    Connection connection_for(const Operation& operation) const;
    Exchange send_in_turn(const Operation& operation, const HttpRequest& request);
    void note_effect(const HttpRequest& request, int status);
    void require_living_service(const Operation& operation, const Exchange& exchange,
                                const std::string& purpose);

    const Api& api_;
    const RunSettings& settings_;
    std::optional<Keyring> keyring_;
    Throttle throttle_;
    std::shared_mutex turn_;  // Shared by reads.

    mutable std::mutex mutex_;  // Guards the members below.
    int timeouts_in_a_row_ = 0;
    std::map<const Operation*, int> timeouts_by_operation_;
    std::set<const Operation*> called_;
    std::set<std::string> just_read_;
    std::vector<Stray> strays_;
    std::set<Rebuff> known_rebuffs_;
    std::set<Rebuff> new_rebuffs_;
    std::map<const Operation*, std::string> bans_;
    std::atomic<size_t> request_count_ = 0;
};

// For an exchange without a whole response.
Violation violation_for(const Exchange& exchange, const Operation& operation);

}  // namespace specgate::inline runner
