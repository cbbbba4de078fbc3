#include "runner/cases/shift.h"

#include <utility>

#include "runner/cases/answers.h"

namespace specgate::inline runner {

// The reads share their resources, so filling those costs little.
void Shift::begin(const Stage& stage) {
    if (stage.tidying != Tidying::later) {
        own_.clear();
    }
    if (only_reads(stage)) {
        own_.use_filling(Filling::filled);
    }
    own_.turn_to(stage.tidying == Tidying::later ? "the first reads" : "the reads");
}

Result Shift::run(const Case& test_case, Tidying tidying) {
    if (tidying == Tidying::after_each) {
        return run_and_tidy(test_case);
    }
    return only_reads(test_case) ? cases_.run(test_case) : run_aside(test_case);
}

Result Shift::run_aside(const Case& test_case) {
    own_.use_filling(only_reads(test_case) ? Filling::filled
                                           : own_.filling_for(writer_of(test_case)));
    own_.turn_to(id_of(test_case));
    return cases_.run(test_case);
}

// A case may have the parents of the one before. If they may be in its way, it gets new ones.
Result Shift::run_and_tidy(const Case& test_case) {
    const Operation& operation = *test_case.operation;
    const bool is_refilled = own_.use_filling(own_.filling_for(writer_of(test_case)));
    const bool is_another = std::exchange(last_writer_, &operation) != &operation;
    if (is_another || is_refilled || test_case.story) {
        own_.tidy_within(operation);
    }
    own_.pass_to(id_of(test_case));
    Result result = cases_.run(test_case);
    if (own_.has_worn_parents() && may_run_again(result) && !unhindered_.contains(&operation)) {
        own_.clear();
        const Result worn = std::exchange(result, cases_.run(test_case));
        if (result.status == worn.status && result.response_status == worn.response_status) {
            unhindered_.insert(&operation);
        }
    }
    own_.tidy_after(test_case);
    return result;
}

}  // namespace specgate::inline runner
