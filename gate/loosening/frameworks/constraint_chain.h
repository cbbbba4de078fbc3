// Reads a matcher from left to right: `Is.Not.EqualTo(1).Within(2)`, `change { x }.by(1)`.
#pragma once

#include "gate/loosening/dialects/dialect.h"
#include "gate/loosening/model/term.h"

namespace specgate::reading {

Term read_constraint_chain(const Term& subject, const Term& matcher, const Dialect& dialect);

}  // namespace specgate::reading
