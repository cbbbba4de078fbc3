// How each write answers a valid request. A case that is answered otherwise may have spoilt its
// resources, or may have found them spoilt.
#pragma once

#include <map>

#include "contracts/cases/case.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

class UsualAnswers {
public:
    // Keeps an operation's first success, and until then its first crash.
    void note(const Case& test_case, const Result& result);

    // Whether the result has the usual status and violations. Any success will do for the first.
    bool explain(const Case& test_case, const Result& result) const;

private:
    std::map<const Operation*, Result> results_;
};

}  // namespace specgate::inline runner
