#include "runner/cases/calls.h"

#include <random>

namespace specgate {
namespace {

// The first other names are the same in every run. Only a service that says outright that they
// are taken too gets random ones.
constexpr int repeatable_attempts = 2;

bool may_be_conflict(const Answer& answer, int attempt) {
    const std::string& method = answer.request.operation->method;
    const bool is_bare_conflict =
        answer.status() == 409 && method == "POST" && attempt <= repeatable_attempts;
    return !is_safe_method(method) &&
           (is_bare_conflict || tells_of_duplicate(answer.exchange.response));
}

}  // namespace

Answer Caller::send_once(const Case& test_case, Prepared request) const {
    const Operation& operation = *request.operation;
    const CredentialUse& use = test_case.credentials;
    Exchange exchange =
        session_.send(operation, build_request(operation, request.inputs, test_case.damage), use,
                      id_of(test_case));
    std::string line = session_.curl_for(
        operation, build_request(operation, request.shown, test_case.damage), use);
    return {std::move(request), std::move(exchange), std::move(line)};
}

Answer Caller::call(const Case& test_case, Prepared request) const {
    Answer first = send_once(test_case, std::move(request));
    const Aim aim = test_case.expectation.aim;
    if (aim == Aim::error || aim == Aim::denial || !may_be_conflict(first, 1)) {
        return first;
    }
    const FixedValues fixed = suite_.fixed_values(*first.request.operation);
    const Prepared& original = first.request;
    // An invalid case is refused for its own reason only once no other reason is left.
    const auto stays = [&](const Place& place) {
        return fixed.holds(original.inputs, place) ||
               *find_value(original.inputs, place) != *find_value(original.shown, place) ||
               (aim != Aim::success && test_case.tested && is_within(place, *test_case.tested));
    };
    for (int attempt = 1; attempt <= repeatable_attempts + 1; ++attempt) {
        const unsigned salt = attempt <= repeatable_attempts ? attempt : std::random_device()();
        const int seed = seed_of(id_of(test_case) + std::to_string(salt));
        Inputs inputs = original.inputs;
        Prepared other = original;
        for (const Place& place :
             avoid_conflict(inputs, seed, first.exchange.response, stays, test_case.tested)) {
            other.set(place, *find_value(inputs, place));
        }
        if (inputs.body == original.inputs.body) {
            break;
        }
        Answer next = send_once(test_case, std::move(other));
        if (!may_be_conflict(next, 1)) {
            return next;
        }
        if (!may_be_conflict(next, attempt + 1)) {
            break;
        }
    }
    return first;
}

Answer Caller::assist(Prepared request, const std::string& purpose) const {
    const Case errand{request.operation, purpose};
    Answer answer = call(errand, std::move(request));
    keep_strays(answer);
    return answer;
}

void Caller::keep_strays(const Answer& answer) const {
    if (answer.status() != 429) {
        session_.keep_strays(*answer.request.operation, answer.exchange,
                             answer.request.script(answer.line));
    }
}

}  // namespace specgate
