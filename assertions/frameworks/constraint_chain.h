// Reads a matcher from left to right: `Is.Not.EqualTo(1).Within(2)`, `change { x }.by(1)`.
#pragma once

#include "assertions/frameworks/language.h"
#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

Term read_constraint_chain(const Term& subject, const Term& matcher, const Language& language);

}  // namespace specgate::inline assertions::reading
