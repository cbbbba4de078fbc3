// The half of Recorder that keeps track of the ways around an assertion.
#include <algorithm>

#include "assertions/model/clock.h"
#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/lists.h"
#include "assertions/model/normal_form.h"
#include "assertions/model/recorder.h"
#include "assertions/model/subjects.h"

namespace specgate::inline assertions {
namespace {

constexpr size_t recent_assertions = 16;

// A larger condition takes long to compare with the assertions before it, and hardly repeats one.
constexpr size_t largest_established = 500;

bool diverts(const Bypass& bypass) {
    return bypass.type >= Bypass::swallow;
}

// The same request may be answered differently the next time.
size_t serial_of(const Claim& claim) {
    const Term source = source_of(claim.subject);
    return source ? source->serial : 0;
}

}  // namespace

Term retry_condition(const Term& attempts) {
    const Term failures = make_name("failed attempts");
    return number_of(attempts) ? fold("<=", {failures, attempts}) : failures;
}

void Recorder::open(Bypass::Type type, const Term& when, size_t depth) {
    const Claim claim = claim_of(when);
    const bool is_ruled_out =
        claim.relation == Relation::never ||
        (when->size <= largest_established && is_established(negation_of(claim)));
    if (!is_ruled_out) {
        open_.push_back({{type, claim, place.line, place.statement}, when, depth, place.inputs});
    }
}

// Whether the test has just asserted this, under no bypasses but those that are still open.
bool Recorder::is_established(const Claim& claim) const {
    // Both branches of an `if` have its line, so the condition counts too.
    const auto is_open = [&](const Bypass& bypass) {
        return std::ranges::any_of(open_, [&](const OpenBypass& open) {
            return open.bypass.line == bypass.line &&
                   identity_of(open.bypass.when) == identity_of(bypass.when);
        });
    };
    const size_t count = std::min(recent_assertions, test_.assertions.size() - first_);
    return std::ranges::any_of(std::span(test_.assertions).last(count), [&](const auto& earlier) {
        return earlier.claim.relation != Relation::never &&
               std::ranges::all_of(earlier.bypasses, is_open) &&
               serial_of(earlier.claim) == serial_of(claim) && implies(earlier.claim, claim);
    });
}

void Recorder::guard(const Term& condition) {
    detect_deadline(condition);
    open(Bypass::guard, fold("not", {condition}), depth_);
}

// A loop that retries gives up when a clock or a counter passes a limit.
void Recorder::detect_deadline(const Term& condition) {
    const bool is_retrying = std::ranges::any_of(open_, [](const OpenBypass& open) {
        return open.bypass.type == Bypass::retry && open.depth > 0;
    });
    if (const std::optional<double> limit = is_retrying ? patience_in(condition) : std::nullopt) {
        wait({Wait::deadline, *limit});
    }
}

void Recorder::leave(size_t depth) {
    if (is_reachable()) {
        open(Bypass::early_exit, path_from(depth), depth);
    }
}

void Recorder::answer(size_t depth) {
    const size_t count = open_.size();
    leave(depth);
    if (open_.size() > count) {
        open_.back().is_answer = true;
    }
}

void Recorder::enter_callback_of(std::string_view caller) {
    callers_.emplace_back(depth_, caller);
}

void Recorder::stop(Bypass::Type type, const Term& when) {
    Term path = path_from(subtest_depth);
    for (const auto& [depth, caller] : callers_) {
        if (depth > subtest_depth) {
            path = fold("and", {path, make_name(caller + " calls back")});
        }
    }
    const size_t count = open_.size();
    open(type, fold("and", {path, when}), subtest_depth);
    if (open_.size() > count) {
        test_.skips.push_back(open_.back().bypass);
    }
}

void Recorder::bypass_since(size_t first_assertion, Bypass::Type type, const Term& when) {
    for (Assertion& assertion : assertions_since(first_assertion)) {
        assertion.bypasses.push_back({type, claim_of(when), place.line, place.statement});
    }
}

void Recorder::inherit(const std::vector<Bypass>& bypasses) {
    for (const Bypass& bypass : bypasses) {
        open_.push_back({bypass, make_boolean(false)});
    }
}

void Recorder::mark_retried(size_t first, const Term& attempts) {
    const Bypass retry{Bypass::retry, claim_of(retry_condition(attempts)), place.line};
    for (const Term& call : calls_since(first)) {
        // A fixture that waits for the service does not retry the test's own requests.
        retried_.emplace(
            place.fixture.empty() ? call->identity : combine(call->identity, call->serial), retry);
    }
    // A counted loop that sleeps is a deadline, whatever it polls.
    const Wait* pause = test_.waits.empty() ? nullptr : &test_.waits.back();
    const bool sleeps = pause != nullptr && pause->type == Wait::pause &&
                        pause->bound.line.file == place.line.file &&
                        pause->bound.line.number >= place.line.number;
    if (sleeps && is_number(attempts)) {
        wait({Wait::deadline, rounded(pause->seconds * attempts->number)});
    }
}

void Recorder::mark_awaited(const Claim& condition, const Term& attempts) {
    for (const Claim& part : condition.parts) {
        mark_awaited(part, attempts);
    }
    if (!condition.subject || !place.fixture.empty()) {
        return;
    }
    // To wait for a number of elements is to wait for those elements.
    const bool counts = is_operation(condition.subject, op::length);
    const Term& subject = counts ? condition.subject->operands[0] : condition.subject;
    if (!subject->literal) {
        const Bypass retry{Bypass::retry, claim_of(retry_condition(attempts)), place.line};
        retried_.emplace(combine(subject->identity, subject->serial), retry);
    }
}

const Bypass* Recorder::find_retry(const Term& subject) const {
    if (!subject || retried_.empty()) {
        return nullptr;
    }
    for (const Hash key : {subject->identity, combine(subject->identity, subject->serial)}) {
        if (const auto found = retried_.find(key); found != retried_.end()) {
            return &found->second;
        }
    }
    for (const Term& part : parts_of(subject)) {
        if (const Bypass* retry = find_retry(part)) {
            return retry;
        }
    }
    return nullptr;
}

// A request that is sent again because of how it was answered is a retry, even without a loop.
void Recorder::detect_second_attempt(const Term& request) {
    for (const OpenBypass& open : open_) {
        if (diverts(open.bypass) && mentions(open.when, request)) {
            const Bypass retry{Bypass::retry, claim_of(retry_condition(nullptr)), open.bypass.line};
            retried_.emplace(request->identity, retry);
        }
    }
}

Term Recorder::path_from(size_t depth) const {
    Term path = make_boolean(true);
    for (const OpenBypass& open : open_) {
        if (open.depth > depth && diverts(open.bypass)) {
            path = fold("and", {path, fold("not", {open.when})});
        }
    }
    return path;
}

bool Recorder::is_reachable() const {
    return std::ranges::none_of(open_, [](const OpenBypass& open) {
        return diverts(open.bypass) && open.bypass.when.relation == Relation::always;
    });
}

std::vector<Bypass> Recorder::bypasses() const {
    std::vector<Bypass> ways;
    for (const OpenBypass& open : open_) {
        if (!open.is_answer) {
            ways.push_back(open.bypass);
        }
    }
    return ways;
}

void Recorder::bypass_later_rounds(size_t first_assertion, size_t depth) {
    for (const OpenBypass& open : open_) {
        if (open.bypass.type != Bypass::early_exit || open.depth >= depth || open.is_answer) {
            continue;
        }
        Bypass exit = open.bypass;
        exit.when = all_of({exit.when, {Relation::truthy, make_name("a later round")}});
        for (Assertion& assertion : assertions_since(first_assertion)) {
            if (std::ranges::count(assertion.bypasses, exit.line, &Bypass::line) == 0) {
                assertion.bypasses.push_back(exit);
            }
        }
    }
}

}  // namespace specgate::inline assertions
