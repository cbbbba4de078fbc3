// Checks that fail only because they carry an optional parameter whose value the whole service
// refuses. That is one fault, however many operations take the parameter.
#pragma once

#include <string>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

// The note of such a check. `input` is written as in the config's `values`: "header.X-Version".
std::string refused_input_note(const std::string& input);

bool has_refused_input(const Result& result);

// Of the checks that fail for one input, all but the first become skipped. They keep their
// violations.
void fail_once_for_each_input(std::vector<Result>& results);

// Undoes that. Which check is the first depends on which others ran, so runs are compared without
// it.
void restore_failure(Result& result);

}  // namespace specgate::inline runner
