// Knows the writes that have been accepted, so that none is sent again with only other invented
// names. "with body.draft" and "body.draft is true" are often such twins, and so are most controls.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "runner/calls/session.h"
#include "runner/ownership/accepted_inputs.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

class Twins {
public:
    Twins(const Session& session, const AcceptedInputs& accepted)
        : session_(session), accepted_(accepted) {}

    void note(const Case& test_case, const Result& result);

    // The result of the twin that was accepted; null if there is none.
    const Result* find(const Case& test_case) const;

private:
    // The operation, the inputs, the credentials, and whether the inputs get adjusted.
    using Likeness = std::tuple<const Operation*, std::uint64_t, std::string, bool>;

    std::optional<Likeness> likeness_of(const Case& test_case) const;

    const Session& session_;
    const AcceptedInputs& accepted_;
    std::map<Likeness, Result> results_;
};

}  // namespace specgate::inline runner
