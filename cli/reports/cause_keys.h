// Tells which violations have one cause.
#pragma once

#include <string>

#include "runner/records/run_record.h"

namespace specgate::inline cli {

// The same for violations that one edit of the service, or the same edit of the spec, would mend.
std::string cause_key(const Result& result, const Violation& violation);

// Whether it shares its cause with its like in every operation, whichever line of the spec each
// breaks.
bool is_of_whole_service(const Result& result, const Violation& violation);

// Whether the service took a parameter or a property that breaks its schema.
bool is_accepted_input(const Violation& violation);

}  // namespace specgate::inline cli
