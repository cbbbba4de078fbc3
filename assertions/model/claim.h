// What an assertion demands: a subject, a relation and an expected value.
#pragma once

#include <vector>

#include "assertions/model/term.h"

namespace specgate::inline assertions {

enum class Relation {
    always,
    never,
    all_of,
    any_of,
    truthy,
    equal,
    below,    // Negated, it is "at least".
    at_most,  // Negated, it is "above".
    near,
    contains,
    starts_with,
    ends_with,
    matches,
    instance_of,
    raises,
    completes,  // All that a test without assertions demands.
};

struct Claim {
    Relation relation = Relation::always;
    Term subject;   // Of a compound claim, that of its first part.
    Term expected;  // Absent where the relation needs none.
    bool negated = false;
    double tolerance = 0;      // For `near`.
    std::vector<Claim> parts;  // For `all_of` and `any_of`.
};

Claim constant_claim(bool holds);
Claim all_of(const std::vector<Claim>& parts);
Claim any_of(const std::vector<Claim>& parts);
Claim negation_of(const Claim& claim);

// The same comparison with its two sides swapped. Any other claim stays as it is.
Claim mirror_of(const Claim& claim);

// The same demands on `replacement`, wherever they were on `subject`.
Claim with_subject(Claim claim, const Term& subject, const Term& replacement);

bool is_compound(const Claim& claim);
bool is_exact(const Claim& claim);  // That its subject equals something.
bool is_bound(const Claim& claim);
bool is_search(const Claim& claim);  // For a part or a pattern in its subject.
bool has_one_subject(const Claim& claim);
bool mentions(const Claim& claim, const Term& part);

// As for terms: the outline is blind to the inputs of calls and requests.
Hash identity_of(const Claim& claim);
Hash outline_of(const Claim& claim);

}  // namespace specgate::inline assertions
