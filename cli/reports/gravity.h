// How serious a violation is, which decides its place in a report.
#pragma once

#include "runner/records/run_record.h"

namespace specgate::inline cli {

// The most serious comes first.
enum class Gravity {
    breach,            // Credentials are not checked, or the user's data stays changed.
    crash,             // A server error, or no whole answer.
    lost_write,        // A write that a later read belies.
    wrong_answer,      // A client that keeps to the spec gets what it cannot use.
    slow,              // Over the latency budget.
    lax,               // An invalid request is accepted.
    faulty_refusal,    // An invalid request is refused, with a body or header that breaks the spec.
    unlisted_refusal,  // An invalid request is refused, with a status that the spec lacks.
};

Gravity gravity_of(const Result& result, const Violation& violation);

// That of its most serious violation.
Gravity gravity_of(const Result& result);

}  // namespace specgate::inline cli
