#include "runner/cases/usual_answers.h"

namespace specgate::inline runner {

void UsualAnswers::note(const Case& test_case, const Result& result) {
    const int status = result.response_status;
    if (test_case.story || result.expects_refusal || !(is_success(status) || status >= 500)) {
        return;
    }
    Result& usual = results_.try_emplace(test_case.operation, result).first->second;
    if (is_success(status) && !is_success(usual.response_status)) {
        usual = result;
    }
}

bool UsualAnswers::explain(const Case& test_case, const Result& result) const {
    const auto found = results_.find(test_case.operation);
    if (found == results_.end()) {
        return is_success(result.response_status);
    }
    const Result& usual = found->second;
    return usual.response_status == result.response_status && shows_all_of(usual, result) &&
           shows_all_of(result, usual);
}

}  // namespace specgate::inline runner
