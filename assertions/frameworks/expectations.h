// Fluent assertions: `expect(x).not.toBe(1)`, `assertThat(x).isTrue()`, `x.should == 1`.
#pragma once

#include <string_view>

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// The value of `expect(subject)`. Its first operand is the subject.
Term expectation_on(const Term& subject);
bool is_expectation(const Term& term);

// A call that begins or continues an expectation.
Term read_expectation(const Call& call, Host& host);

// A word without parentheses, which in Chai may itself assert.
Term read_expectation_word(const Term& object, std::string_view name, Host& host);

// Asserts a condition on an expectation's subject, negated if the expectation is.
void assert_expected(const Term& expectation, const Term& condition, Recorder& recorder);

}  // namespace specgate::inline assertions::reading
