#include "runner/calls/calls.h"

#include <algorithm>
#include <random>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

// The first other names are the same in every run. Only a service that says outright that they
// are taken too gets random ones, of which one may hit what an earlier run has left.
constexpr int attempts_after_conflict = 8;
constexpr int repeatable_attempts = 2;
constexpr int random_attempts = 2;

bool may_be_conflict(const Case& test_case, const Answer& answer) {
    const Expectation& expected = test_case.expectation;
    const std::string& method = answer.request.operation->method;
    if (is_safe_method(method) || expected.aim == Aim::error || expected.aim == Aim::denial) {
        return false;
    }
    // The refusal of an invalid request may well speak of duplicates.
    return answer.status() == 409
               ? method == "POST" || tells_of_duplicate(answer.exchange.response)
               : expected.aim == Aim::success && tells_of_duplicate(answer.exchange.response);
}

int random_seed() {
    return static_cast<int>(std::random_device()() % 1'000'000'000);
}

// A service answers a key that it knows from memory, so no key may ever come twice.
Inputs with_new_idempotency_keys(const Case& test_case, Inputs inputs) {
    for (auto& [parameter, value] : inputs.parameters) {
        const Place place{parameter};
        if (contains(lowercase(parameter->name), "idempoten") && place != test_case.tested) {
            value = unheard_of(inputs, place, random_seed()).value_or(value);
        }
    }
    return inputs;
}

}  // namespace

Answer Caller::send_once(const Case& test_case, Prepared request) const {
    const Operation& operation = *request.operation;
    const CredentialUse& use = test_case.credentials;
    const bool is_first_call = session_.takes_first_call(operation);
    Exchange exchange =
        session_.send(operation,
                      build_request(operation, with_new_idempotency_keys(test_case, request.inputs),
                                    test_case.damage),
                      use, id_of(test_case));
    if (!use.only && test_case.expectation.aim != Aim::denial) {
        session_.note_rebuff(operation, exchange);
    }
    std::string line = session_.curl_for(
        operation, build_request(operation, request.shown, test_case.damage), use);
    return {std::move(request), std::move(exchange), std::move(line), is_first_call};
}

// Nothing where no name can be changed.
std::optional<Prepared> Caller::renamed(const Case& test_case, const Answer& refusal,
                                        int seed) const {
    const Prepared& original = refusal.request;
    const FixedValues fixed = suite_.fixed_values(*original.operation);
    const bool is_invalid = test_case.expectation.aim != Aim::success;
    const auto stays = [&](const Place& place) {
        return fixed.holds(original.inputs, place) ||
               std::ranges::count(original.bound, place) > 0 ||
               (is_invalid && test_case.tested && is_within(place, *test_case.tested));
    };
    Inputs inputs = original.inputs;
    Prepared other = original;
    const std::vector<Place> changed =
        avoid_conflict(inputs, seed, refusal.exchange.response, stays, test_case.tested);
    for (const Place& place : changed) {
        other.set(place, *find_value(inputs, place));
    }
    return changed.empty() ? std::nullopt : std::optional(std::move(other));
}

Answer Caller::call(const WriteKey& /*key*/, const Case& test_case, Prepared request) const {
    Answer first = send_once(test_case, std::move(request));
    const bool is_outright = tells_of_duplicate(first.exchange.response);
    const int attempts =
        is_outright ? repeatable_attempts + random_attempts : attempts_after_conflict;
    for (int attempt = 1; may_be_conflict(test_case, first) && attempt <= attempts; ++attempt) {
        const int seed = is_outright && attempt > repeatable_attempts
                             ? random_seed()
                             : seed_of(id_of(test_case) + std::to_string(attempt));
        std::optional<Prepared> other = renamed(test_case, first, seed);
        if (!other) {
            break;
        }
        if (Answer next = send_once(test_case, std::move(*other));
            !may_be_conflict(test_case, next)) {
            return next;
        }
    }
    return first;
}

Answer Caller::probe(const WriteKey& /*key*/, const Case& test_case, Prepared request) const {
    Answer answer = send_once(test_case, std::move(request));
    keep_strays_of_first_call(answer);
    return answer;
}

Answer Caller::look(Prepared read) const {
    const Case errand{read.operation, "a look at the service's data"};
    Answer answer = send_once(errand, std::move(read));
    keep_strays_of_first_call(answer);
    return answer;
}

// Past the first call, latency is left to the operation's own checks: more samples would only add
// flakes.
void Caller::keep_strays(const Answer& answer) const {
    if (answer.status() != 429) {
        session_.keep_strays(*answer.request.operation, answer.exchange,
                             answer.request.script(answer.line),
                             answer.is_first_call ? Latency::counted : Latency::ignored);
    }
}

// The guard expects refusals, and asks for things that no case would.
void Caller::keep_strays_of_first_call(const Answer& answer) const {
    if (answer.is_first_call && answer.status() / 100 != 4) {
        keep_strays(answer);
    }
}

}  // namespace specgate::inline runner
