// The condition under which tests do without an optional package, however they spell it.
#pragma once

#include "assertions/model/folding.h"

namespace specgate::inline assertions::reading {

inline Term cannot_import(const Term& dotted_name) {
    return fold("cannot import", {dotted_name});
}

inline bool is_failed_import(const Term& condition) {
    return is_operation(condition, "cannot import");
}

}  // namespace specgate::inline assertions::reading
