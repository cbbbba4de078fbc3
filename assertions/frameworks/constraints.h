// Matchers that are values: Hamcrest's, RSpec's, gMock's, NUnit's and Jest's `expect.any`.
#pragma once

#include "assertions/frameworks/language.h"
#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// What `matcher` demands of `subject`.
Term satisfies(const Term& subject, const Term& matcher, const Language& language);

// Equality, where the expected value may hold matchers.
Term equals(const Term& subject, const Term& expected, const Language& language);

// A pattern is a text or a regular expression. To the second, only the latter is one.
Term matches_pattern(const Term& subject, const Term& pattern);
Term equals_or_matches(const Term& subject, const Term& expected, const Language& language);

Term is_empty(const Term& collection);
Term is_subset(const Term& part, const Term& whole);

// Whether a term is a chain such as `Is.Not.Empty`, whose words mean nothing on their own.
bool is_constraint_chain(const Term& term);

// What such a chain demands of `subject`.
Term read_constraint_chain(const Term& subject, const Term& matcher, const Language& language);

}  // namespace specgate::inline assertions::reading
