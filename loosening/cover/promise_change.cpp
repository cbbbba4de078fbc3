// Whether what the spec now allows of one field is all that a test now lets pass.
#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "assertions/model/accepted_numbers.h"
#include "assertions/model/lists.h"
#include "loosening/cover/promise.h"

namespace specgate::inline loosening {
namespace {

using Trials = std::vector<TrialValue>;

// `NotEmpty` is how Go and C# ask whether a text is there.
bool asks_for_content(const Claim& claim) {
    return read_of(claim.subject).aspect == Aspect::size && is_numeric(claim) &&
           !accepts(claim, 0) && accepts(claim, 1) && !upper_limit_of(claim);
}

// For a field that both sides have.
class FieldJudge {
public:
    FieldJudge(const Claim& before, const Claim& after, const PromiseChange& change)
        : before_(before), after_(after), change_(change) {}

    Cover judge_edit() const {
        const Aspect aspect = trials_.empty() ? Aspect::value : trials_[0].aspect;
        const Json null;
        const bool may_be_empty =
            is_newly_passed(nullptr, aspect) || is_newly_passed(&null, aspect);
        if (may_be_empty && !is_optional_now() && !is_nullable_now()) {
            return refusal_of_absence();
        }
        const Trials passed = newly_passed();
        if (passed.empty()) {
            return may_be_empty ? cover_by_absence() : refusal(sentence("still promises"));
        }
        return judge_values(passed);
    }

    Cover judge_removal() const {
        if (asks_for_presence(before_)) {
            const bool takes_null = before_.relation != Relation::contains && is_nullable_now();
            return is_optional_now() || takes_null ? cover_by_absence() : refusal_of_absence();
        }
        const Trials passed = newly_passed();
        Cover cover = passed.empty() ? refusal(sentence("still promises")) : judge_values(passed);
        if (!cover.covered && asks_for_content(before_)) {
            return is_optional_now() ? cover_by_absence() : refusal_of_absence();
        }
        // A test cannot expect one exact value of a field that may now be missing.
        const bool is_example =
            is_exact(before_) && read_of(before_.subject).aspect != Aspect::type;
        return !cover.covered && is_example && is_optional_now() ? cover_by_absence() : cover;
    }

private:
    // Where a claim cannot be decided, the value is taken to have failed before and to pass now.
    bool is_newly_passed(const Json* value, Aspect aspect) const {
        return passes(after_, base_.place, value, aspect) != false &&
               passes(before_, base_.place, value, aspect) != true;
    }

    Trials newly_passed() const {
        return filtered(trials_, [&](const TrialValue& one) {
            return is_newly_passed(&one.value, one.aspect);
        });
    }

    bool is_newly_allowed(const TrialValue& trial) const {
        return allows(head_, trial.value, trial.aspect) &&
               !allows(base_, trial.value, trial.aspect);
    }

    bool is_optional_now() const {
        return !std::ranges::equal(base_.required, head_.required, std::less_equal());
    }

    bool is_nullable_now() const { return is_newly_allowed({}); }

    // The test's bound may stay short of the spec's, if both moved the same way.
    bool has_range_grown_towards(const TrialValue& passed) const {
        const auto is_accepted = [&](const TrialValue& one) {
            return passes(before_, base_.place, &one.value, one.aspect) == true;
        };
        const auto old = std::ranges::find_if(trials_, is_accepted);
        if (!passed.value.is_number() || passed.aspect == Aspect::type || old == trials_.end() ||
            before_.relation == Relation::equal || !listed_values_of(base_).empty()) {
            return false;
        }
        return std::ranges::any_of(trials_, [&](const TrialValue& grown) {
            return is_newly_allowed(grown) &&
                   (grown.value > old->value) == (passed.value > old->value);
        });
    }

    // The one value that the test expected is gone from the spec, so it has to expect another.
    bool is_old_value_gone() const {
        const std::optional<Json> old = json_of(before_.expected);
        return before_.relation == Relation::equal && after_.relation == Relation::equal && old &&
               allows(base_, *old, Aspect::value) && !allows(head_, *old, Aspect::value);
    }

    Cover judge_values(Trials passed) const {
        std::ranges::stable_sort(passed, std::greater(), [](const TrialValue& trial) {
            return trial.value.is_number() ? std::abs(trial.value.get<double>()) : 0;
        });
        for (const TrialValue& trial : passed) {
            if (!allows(head_, trial.value, trial.aspect)) {
                const std::string value = " to be " + trial.wording;
                return {false, sentence("does not allow") + value, head_.position,
                        "allowing " + base_.name + value};
            }
        }
        for (const TrialValue& trial : passed) {
            if (!is_newly_allowed(trial) && !has_range_grown_towards(trial) &&
                !is_old_value_gone() && !is_any_value(passed)) {
                return refusal(sentence("already allowed") + " to be " + trial.wording);
            }
        }
        return {true, sentence("now allows") + " to be " + passed[0].wording, head_.position};
    }

    // The spec has dropped its list of values altogether.
    bool is_any_value(const Trials& passed) const {
        return !listed_values_of(base_).empty() && listed_values_of(head_).empty() &&
               std::ranges::any_of(passed,
                                   [&](const TrialValue& one) { return is_newly_allowed(one); });
    }

    std::string sentence(std::string_view verb) const {
        return fmt::format("{} {} {}", change_.operation, verb, base_.name);
    }

    // A field that the test still reads is not meant to go.
    Cover refusal(const std::string& reason) const {
        const bool is_unread = after_.relation == Relation::always;
        return {false, reason, head_.position,
                is_unread ? "removing " + base_.name + " from " + change_.operation : ""};
    }

    Cover refusal_of_absence() const {
        if (!head_.required.back()) {
            return refusal(sentence("did not require") + " before this change either");
        }
        return {false, sentence("still requires"), head_.position,
                "making " + base_.name + " optional"};
    }

    Cover cover_by_absence() const {
        return {true,
                is_optional_now() ? sentence("no longer requires")
                                  : sentence("now allows") + " to be null",
                head_.position};
    }

    const Claim& before_;
    const Claim& after_;
    const PromiseChange& change_;
    const Promise& base_ = change_.base;
    const Promise& head_ = *change_.head;
    Trials trials_ = trial_values_for(before_, after_, base_, head_);
};

}  // namespace

Cover cover_edited_claim(const Claim& before, const Claim& after, const PromiseChange& change) {
    return FieldJudge(before, after, change).judge_edit();
}

Cover cover_dropped_claim(const Claim& before, const PromiseChange& change) {
    return FieldJudge(before, constant_claim(true), change).judge_removal();
}

bool tells_apart(const Claim& before, const Claim& after, const PromiseChange& change) {
    if (before.relation == Relation::instance_of || after.relation == Relation::instance_of) {
        return before.relation == after.relation;
    }
    const std::optional<Json> expected = json_of(after.expected);
    if (!change.head || !expected || expected->is_structured() || !is_exact(after)) {
        return false;
    }
    const Aspect aspect = read_of(after.subject).aspect;
    return aspect == Aspect::type || !allows(change.base, *expected, aspect) ||
           !allows(*change.head, *expected, aspect);
}

}  // namespace specgate::inline loosening
