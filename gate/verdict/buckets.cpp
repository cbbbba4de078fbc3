#include "gate/verdict/buckets.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/verdict/changed_failure.h"
#include "gate/verdict/revealed.h"
#include "runner/suites/output_signs.h"

namespace specgate::inline gate {
namespace {

bool is_steady(const Violation& violation, const Result& result) {
    return result.status == Status::failed && violation.times >= result.attempts;
}

// One slow answer, and two in time on fresh services, is the machine's doing.
bool is_hiccup(const Violation& violation, const Result& result) {
    return is_about_latency(violation) && violation.times == 1 &&
           result.attempts >= attempts_for_new_failure;
}

Finding showing(Finding finding, std::vector<Violation> violations) {
    finding.result.violations = std::move(violations);
    return finding;
}

std::string why_tolerated(const Result& base, const Result& head) {
    if (has_failed(base)) {
        return "fails at base too, and not every time";
    }
    if (head.has_flaked_before) {
        return "history shows the same flake before this change";
    }
    return head.is_suite_test ? "failed and passed on the same code; the change leaves it alone"
                              : "was slow once, and in time on both reruns";
}

Finding classify_flaky(const Result& base, const Result& head, const Policy& policy) {
    const std::vector<Violation> added = added_violations(base, head);
    const bool is_unexplained = head.violations.empty() ? !has_failed(base) : !added.empty();
    if (!is_unexplained || !answers_for_flake(base, head)) {
        return {Bucket::flaky, policy.flaky_blocks, head, why_tolerated(base, head)};
    }
    std::string reason = "failed and passed on the same code, and ";
    if (head.is_suite_test) {
        reason += head.is_edited ? "the change edits it" : "it is new";
    } else {
        reason += "base does not";
    }
    return {Bucket::flaky, true, head, reason};
}

bool has_settled(const Violation& violation, const Result& base, const Result& head) {
    const Violation* known = find_counterpart(violation, base);
    return known != nullptr && !is_steady(*known, base) && is_steady(violation, head) &&
           head.attempts >= attempts_for_steady_failure;
}

// The spec lacks the status only because the service never used to refuse.
bool is_welcome_refusal(const Violation& violation, const Result& base, const Result& head) {
    return violation.id == ViolationId{Rule::undocumented_status, head.response_status} &&
           has_started_refusing(base, head);
}

bool is_added(const Violation& violation, const Result& base, const Result& head) {
    if (is_welcome_refusal(violation, base, head)) {
        return false;
    }
    const bool is_known = has_failed(base) && find_counterpart(violation, base) != nullptr;
    return is_known ? has_settled(violation, base, head) : !is_hiccup(violation, head);
}

// One at which only `own` fails.
std::string assertion_of(const Result& own, const Result& other) {
    for (const std::string& assertion : own.signatures[0].assertions) {
        if (std::ranges::count(other.signatures[0].assertions, assertion) == 0) {
            return assertion;
        }
    }
    return "";
}

Finding changed_failure(const Result& base, const Result& head) {
    std::string reason = "was failing at base, but not in this way; mend it, or get approval";
    if (!base.violations.empty()) {
        reason += "\nat base: " + base.violations[0].message;
    }
    if (fails_at_another_assertion(base, head)) {
        reason += fmt::format("\nit now fails at: {}\nand at base at: {}", assertion_of(head, base),
                              assertion_of(base, head));
    }
    return {.blocks = true, .result = head, .reason = reason, .may_be_harmless = true};
}

Finding classify_failed(const Result& base, const Result& head, const Policy& policy) {
    if (!has_failed(base)) {
        // This one is read from the runner's output, where a test may have printed the words.
        const bool is_hearsay = bare_id(head) == outside_the_tests;
        return new_or_revealed({.blocks = true, .result = head, .may_be_harmless = is_hearsay});
    }
    if (std::vector<Violation> added = added_violations(base, head); !added.empty()) {
        const auto is_new = [&](const Violation& one) { return is_added(one, base, head); };
        if (std::ranges::none_of(added, is_new)) {
            return changed_failure(base, head);
        }
        const std::string reason = base.status == Status::flaky
                                       ? "base fails this only at times, or in another way"
                                       : "was failing at base, but not in this way";
        return new_or_revealed(
            showing({Bucket::new_failure, true, head, reason}, std::move(added)));
    }
    if (base.status == Status::flaky) {
        return {Bucket::flaky, policy.flaky_blocks, head, why_tolerated(base, head)};
    }
    if (head.violations.size() == 1 && is_welcome_refusal(head.violations[0], base, head)) {
        return improvement(head);
    }
    return {Bucket::pre_existing, false, head};
}

Finding excuse(const Result& head) {
    return showing({Bucket::excused, false, head, "base's spec would not allow this answer"},
                   head.excused);
}

// The curl lines of one request differ where it has been given different resources.
bool is_same_request(const Result& base, const Result& head) {
    return base.curl == head.curl ||
           (!base.request_digest.empty() && base.request_digest == head.request_digest);
}

std::optional<Finding> classify_skipped(const Result& base, const Result& head) {
    // A rate limit makes the whole verdict inconclusive.
    if (base.status == Status::skipped || was_throttled(head)) {
        return std::nullopt;
    }
    // An older record has a documented redirect as a pass.
    if (base.status == Status::passed && head.response_status / 100 == 3 &&
        base.response_status == head.response_status) {
        return std::nullopt;
    }
    if (!was_refused(head) || (head.expects_refusal && base.status == Status::passed)) {
        return Finding{
            Bucket::vanished, true, head,
            "ran at base, and is skipped at head" + (head.note.empty() ? "" : ": " + head.note)};
    }
    // A server error or a faulty refusal has become a proper refusal.
    if (!was_accepted(base)) {
        return head.excused.empty() ? Finding{Bucket::fixed, false, head, head.note} : excuse(head);
    }
    if (head.is_refused_by_base && !head.pending.empty()) {
        return Finding{Bucket::revealed, false, head, "pending: " + head.pending};
    }
    if (is_same_request(base, head)) {
        const bool is_about_data = head.response_status == 404 || head.response_status == 409;
        return Finding{
            Bucket::new_failure, true, head,
            fmt::format("base accepts this request, and head refuses it with {}{}",
                        head.response_status,
                        is_about_data ? " (sides that share a database need `reset`)" : "")};
    }
    return Finding{
        Bucket::vanished, true, head,
        fmt::format("base accepted this case, and head refuses its changed request with {}; "
                    "give the spec examples that the service accepts",
                    head.response_status)};
}

std::optional<Finding> classify_passed(const Result& base, const Result& head) {
    if (!head.excused.empty()) {
        return excuse(head);
    }
    if (base.status == Status::flaky) {
        return Finding{Bucket::flaky, false, head,
                       "failed and passed at base, so one pass proves no fix"};
    }
    if (base.status == Status::failed) {
        return Finding{Bucket::fixed, false, head};
    }
    return std::nullopt;
}

}  // namespace

const Violation* find_counterpart(const Violation& violation, const Result& base) {
    const auto find = [&](const ViolationId& id) {
        const auto found = std::ranges::find(base.violations, id, &Violation::id);
        return found != base.violations.end() ? &*found : nullptr;
    };
    const Violation* known = violation.former_id ? find(*violation.former_id) : nullptr;
    known = known != nullptr ? known : find(violation.id);
    // A test that could not even start at base was red there too.
    return known == nullptr && violation.id.rule == Rule::test_failed ? find({Rule::test_not_run})
                                                                      : known;
}

bool has_started_refusing(const Result& base, const Result& head) {
    return base.expects_refusal && head.expects_refusal && has_failed(base) &&
           base.response_status / 100 != 4 && head.response_status / 100 == 4;
}

Finding improvement(const Result& head) {
    return {Bucket::fixed, false, head, "head refuses this invalid request, and base did not"};
}

bool answers_for_flake(const Result& base, const Result& head) {
    // A failure around the tests is reported only when it happens, so base's silence is a pass.
    const bool is_old = base.status != Status::skipped || is_suite_error(head);
    const bool is_left_alone = head.is_suite_test && is_old && !head.is_edited;
    return !is_left_alone && !head.has_flaked_before;
}

std::vector<Violation> added_violations(const Result& base, const Result& head) {
    std::vector<Violation> added;
    std::ranges::copy_if(head.violations, std::back_inserter(added),
                         [&](const Violation& one) { return is_added(one, base, head); });
    return added.empty() && fails_in_another_way(base, head) ? head.violations : added;
}

std::optional<Finding> classify(const Result& base, const Result& head, const Policy& policy) {
    switch (head.status) {
        case Status::passed: return classify_passed(base, head);
        case Status::failed: return classify_failed(base, head, policy);
        case Status::skipped: return classify_skipped(base, head);
        case Status::flaky: return classify_flaky(base, head, policy);
    }
    return std::nullopt;
}

}  // namespace specgate::inline gate
