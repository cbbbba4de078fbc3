#include "runner/calls/session.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "contracts/checks/judge.h"
#include "contracts/http/operation_pattern.h"
#include "runner/calls/curl_line.h"
#include "runner/calls/exclusions.h"

namespace specgate::inline runner {
namespace {

// After this many in a row, the service or the operation is stuck, and each further case would
// only wait.
constexpr int max_timeouts = 5;
constexpr int max_timeouts_of_operation = 2;

bool is_rebuff(const Exchange& exchange) {
    const int status = exchange.response.status;
    return status == 302 || status == 401 || status == 403 || status == 423 || status >= 500 ||
           (status == no_answer && exchange.mishap == Mishap::broken);
}

}  // namespace

Violation violation_for(const Exchange& exchange, const Operation& operation) {
    if (exchange.mishap == Mishap::too_large) {
        return {{Rule::response_too_large},
                "the body is larger than 64 MiB, or the headers than 256 KiB",
                operation.position};
    }
    return {{exchange.mishap == Mishap::timed_out ? Rule::timeout : Rule::broken_response},
            "no whole response: " + exchange.detail,
            operation.position};
}

Session::Session(const Api& api, const RunSettings& settings)
    : api_(api), settings_(settings), keyring_(std::in_place, api, settings.credentials) {}

std::string Session::obstacle_to(const Operation& operation) const {
    if (std::string exclusion = find_exclusion(settings_, operation); !exclusion.empty()) {
        return exclusion;
    }
    if (!is_safe_method(operation.method) && !settings_.allows_writes) {
        return "a write to a service that is not local needs --allow-writes";
    }
    if (throttle_.has_given_up_on(operation)) {
        return "not sent, since the service keeps answering 429, or asks for a long wait";
    }
    const std::scoped_lock lock(mutex_);
    if (const auto banned = bans_.find(&operation); banned != bans_.end()) {
        return banned->second;
    }
    const auto timeouts = timeouts_by_operation_.find(&operation);
    const bool hangs =
        timeouts != timeouts_by_operation_.end() && timeouts->second >= max_timeouts_of_operation;
    return hangs ? "not sent, since the operation has timed out twice in a row" : "";
}

Connection Session::connection_for(const Operation& operation) const {
    Connection connection = settings_.connection;
    size_t best = 0;
    for (const OperationTimeout& entry : settings_.timeouts) {
        if (entry.operations.size() > best && matches_operation(entry.operations, operation)) {
            connection.timeout = entry.timeout;
            best = entry.operations.size();
        }
    }
    if (operation.latency) {
        connection.stream_patience += Seconds(operation.latency->milliseconds / 1000);
    }
    return connection;
}

// Only reads overlap, and not those with a latency budget, which would queue behind our own
// requests. Under a rate limit nothing does, so that a resend is not overtaken.
Exchange Session::send_in_turn(const Operation& operation, const HttpRequest& request) {
    const Connection connection = connection_for(operation);
    std::shared_lock together(turn_, std::defer_lock);
    std::unique_lock alone(turn_, std::defer_lock);
    const bool may_overlap =
        is_safe_method(operation.method) && !operation.latency && !throttle_.has_slowed();
    if (may_overlap) {
        together.lock();
    } else {
        alone.lock();
    }
    for (int resends = 0;; ++resends) {
        throttle_.wait();
        Exchange exchange = send_request(connection, request);
        if (exchange.response.status != 429) {
            throttle_.heed(exchange.response);
            return exchange;
        }
        if (!throttle_.back_off(operation, exchange.response, resends)) {
            return exchange;
        }
        if (find_response(operation, 429) != nullptr) {
            keep_strays(operation, exchange, "");
        }
        if (together) {
            together.unlock();
            alone.lock();
        }
    }
}

Exchange Session::send(const Operation& operation, const HttpRequest& request,
                       const CredentialUse& use, const std::string& purpose) {
    ++request_count_;
    const HttpRequest first = keyring_->sign(request, operation, use);
    Exchange exchange = send_in_turn(operation, first);
    if (!use.only && keyring_->recognise_mock(exchange.response)) {
        const HttpRequest second = keyring_->sign(request, operation, use);
        exchange = second == first ? exchange : send_in_turn(operation, second);
    }
    require_living_service(operation, exchange, purpose);
    note_effect(request, exchange.response.status);
    return exchange;
}

void Session::note_effect(const HttpRequest& request, int status) {
    const bool has_only_added = request.method == "POST" && status == 201;
    const std::scoped_lock lock(mutex_);
    if (request.method == "GET" && is_success(status)) {
        just_read_.insert(request.target);
    } else if (is_safe_method(request.method)) {
        just_read_.erase(request.target);
    } else if (status / 100 != 4 && !has_only_added) {
        just_read_.clear();
    }
}

bool Session::has_just_read(const std::string& target) const {
    const std::scoped_lock lock(mutex_);
    return just_read_.contains(target);
}

void Session::require_living_service(const Operation& operation, const Exchange& exchange,
                                     const std::string& purpose) {
    const std::string origin = origin_of(settings_.connection.address);
    if (exchange.mishap == Mishap::unreachable) {
        throw Error(fmt::format("cannot reach the service at {} for {}: {}", origin, purpose,
                                exchange.detail));
    }
    // A dying process closes the connection a moment before its port.
    const auto is_down = [&] { return !accepts_connections(settings_.connection.address); };
    if (exchange.mishap == Mishap::broken && wait_until(is_down, Seconds(0.1))) {
        throw Error(fmt::format("the service at {} went down while answering {}", origin, purpose));
    }
    const std::scoped_lock lock(mutex_);
    const bool has_timed_out = exchange.mishap == Mishap::timed_out;
    const bool has_kept_waiting = has_timed_out || exchange.mishap == Mishap::idle_stream;
    int& of_operation = timeouts_by_operation_[&operation];
    of_operation = has_kept_waiting ? of_operation + 1 : 0;
    timeouts_in_a_row_ = has_timed_out ? timeouts_in_a_row_ + 1 : 0;
    if (timeouts_in_a_row_ >= max_timeouts) {
        throw Error(fmt::format(
            "the service at {} has stopped answering: {} requests in a row timed out, up to {}",
            origin, max_timeouts, purpose));
    }
}

bool Session::takes_first_call(const Operation& operation) {
    const std::scoped_lock lock(mutex_);
    return called_.insert(&operation).second;
}

void Session::keep_strays(const Operation& operation, const Exchange& exchange,
                          const std::string& curl, Latency latency) {
    if (exchange.mishap == Mishap::idle_stream) {
        return;
    }
    std::vector<Violation> violations = exchange.mishap == Mishap::none
                                            ? find_violations(operation, exchange.response)
                                            : std::vector{violation_for(exchange, operation)};
    for (Violation& violation : violations) {
        if (latency == Latency::counted || !is_about_latency(violation)) {
            keep_stray({&operation, std::move(violation), curl});
        }
    }
}

void Session::keep_stray(Stray stray) {
    const auto is_same = [&](const Stray& other) {
        return other.operation == stray.operation && other.violation.id == stray.violation.id;
    };
    const std::scoped_lock lock(mutex_);
    if (std::ranges::none_of(strays_, is_same)) {
        strays_.push_back(std::move(stray));
    }
}

void Session::forget_strays(size_t count, int status) {
    const auto has_status = [&](const Stray& stray) { return stray.violation.id.status == status; };
    const std::scoped_lock lock(mutex_);
    const auto first =
        strays_.begin() + static_cast<std::ptrdiff_t>(std::min(count, strays_.size()));
    strays_.erase(std::remove_if(first, strays_.end(), has_status), strays_.end());
}

void Session::note_rebuff(const Operation& operation, const Exchange& exchange) {
    const Rebuff rebuff{&operation, exchange.response.status};
    const std::scoped_lock lock(mutex_);
    if (is_rebuff(exchange) && known_rebuffs_.insert(rebuff).second) {
        new_rebuffs_.insert(rebuff);
    }
}

std::set<Rebuff> Session::take_rebuffs() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(new_rebuffs_, {});
}

void Session::begin_anew() {
    const std::scoped_lock lock(mutex_);
    keyring_.emplace(api_, settings_.credentials);
    just_read_.clear();
    known_rebuffs_.clear();
    new_rebuffs_.clear();
}

void Session::ban(const Operation& operation, std::string reason) {
    const std::scoped_lock lock(mutex_);
    bans_[&operation] = std::move(reason);
}

std::string Session::curl_for(const Operation& operation, const HttpRequest& request,
                              const CredentialUse& use) const {
    return curl_line(keyring_->masked(keyring_->sign(request, operation, use)));
}

}  // namespace specgate::inline runner
