// Claims from comparisons: the measured side becomes the subject, free of arithmetic.
#pragma once

#include "assertions/model/claim.h"

namespace specgate::inline assertions {

Claim equality(const Term& left, const Term& right);
Claim membership(const Term& value, const Term& collection);
Claim closeness(const Term& value, const Term& expected, const Term& tolerance);

// `relation` is `below` or `at_most`.
Claim bound(Relation relation, const Term& left, const Term& right);

}  // namespace specgate::inline assertions
