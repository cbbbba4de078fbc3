#include "gate/runs/trial.h"

#include <algorithm>
#include <map>
#include <set>

#include "gate/verdict/buckets.h"
#include "gate/verdict/dropped_properties.h"
#include "gate/verdict/pairing.h"

namespace specgate::inline gate {
namespace {

// A check whose change of outcome may be the spec's doing.
struct Question {
    const Result* base = nullptr;  // Null for a new check.
    Result* head = nullptr;
};

bool is_pending(const Result& result) {
    return !result.pending.empty() ||
           !std::ranges::all_of(result.violations, &std::string::empty, &Violation::pending);
}

// Where the case is still the same, base's spec has already judged head's answer.
bool looks_fixed(const Result* base, const Result& head) {
    return base != nullptr && base->status == Status::failed && !has_failed(head) &&
           head.excused.empty() &&
           (base->request_digest != head.request_digest ||
            base->expects_refusal != head.expects_refusal);
}

bool looks_broken(const Result* base, const Result& head) {
    if (base == nullptr) {
        return has_failed(head);
    }
    return has_failed(head) ? !added_violations(*base, head).empty()
                            : was_refused(head) && was_accepted(*base) && is_pending(head);
}

std::vector<Question> find_questions(const SpecDiff& diff, BothSides& sides) {
    std::set<std::string> changed;
    for (const SpecChange& change : diff.changes) {
        changed.insert(change.operation);
    }
    std::vector<Question> questions;
    for (const auto& [base, head] : pair_checks(sides.base, sides.head)) {
        const bool is_touched =
            head != nullptr &&
            (base == nullptr || changed.contains(head->operation) || changed.contains("") ||
             is_pending(*head) || base->request_digest != head->request_digest);
        if (is_touched && (looks_fixed(base, *head) || looks_broken(base, *head))) {
            const auto index = static_cast<size_t>(head - sides.head.results.data());
            questions.push_back({base, &sides.head.results[index]});
        }
    }
    return questions;
}

bool lacks_operation(const Result& result) {
    return result.response_status == 404 || result.response_status == 405 ||
           result.response_status == 501;
}

// Head's setup may have changed a database that the sides share. Then base's service crashes on a
// request that it has answered before, which says nothing about the spec.
bool is_artefact(const Violation& violation, const Result* base, const Result& head) {
    return violation.id.rule == Rule::server_error && base != nullptr && !has_failed(*base) &&
           base->request_digest == head.request_digest;
}

void answer_by_trial(const Question& question, const Result& tried) {
    Result& head = *question.head;
    if (looks_fixed(question.base, head)) {
        if (!has_failed(tried) && tried.status == head.status) {
            head.excused = question.base->violations;
        }
        return;
    }
    head.is_refused_by_base = was_refused(tried) && tried.response_status == head.response_status;
    for (Violation& violation : head.violations) {
        violation.is_shown_by_base =
            shows(tried, violation) && !is_artefact(violation, question.base, head);
    }
}

// One way of saying "not built yet" is as good as another, such as a stub's 501 for a 404.
void answer_for_unbuilt(const Question& question, const Result* tried, const SpecDiff& diff) {
    Result& head = *question.head;
    const bool is_new = !diff.earlier_operations.contains(head.operation);
    if (is_new && lacks_operation(head) &&
        (tried != nullptr ? lacks_operation(*tried) : is_pending(head))) {
        for (Violation& violation : head.violations) {
            violation.is_shown_by_base = true;
        }
    }
}

}  // namespace

void weigh_spec_against_code(const GatedApi& api, const Run& run_trial, BothSides& sides) {
    if (api.base.api.digest == api.head.api.digest || !is_evidence(sides.base) ||
        !is_evidence(sides.head)) {
        return;
    }
    const std::vector<Question> questions = find_questions(api.diff, sides);
    if (questions.empty() && find_dropped_properties(sides.base, sides.head).empty()) {
        return;
    }
    const RunRecord trial = run_trial();
    std::map<std::string, const Result*> by_id;
    if (is_evidence(trial)) {
        // Head's cases may ask for other records, to which base's service gives no such property.
        add_sightings(sides.base.sources[0].objects, trial.sources[0].objects);
        for (const Result& result : trial.results) {
            by_id[result.id] = &result;
        }
    }
    for (const Question& question : questions) {
        const Result* tried = by_id[question.head->id];
        if (tried != nullptr) {
            answer_by_trial(question, *tried);
        }
        answer_for_unbuilt(question, tried, api.diff);
    }
}

}  // namespace specgate::inline gate
