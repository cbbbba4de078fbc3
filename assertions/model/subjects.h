// What an assertion is about, and where its subject comes from.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "assertions/model/suite.h"

namespace specgate::inline assertions {

// The facet of what a matcher checks begins with this, if no table has the matcher.
constexpr std::string_view unknown_matcher = "matcher ";

bool is_about_status(const Assertion& assertion);
bool is_about_time(const Assertion& assertion);

// How many milliseconds one unit of the subject is, where the test tells.
std::optional<double> time_unit_of(const Assertion& assertion);

// The name that a subject is read by: `total` in `order["total"]`, "len total" for its length.
std::string facet_of(const Term& subject);

// The request, or else the call, that produced the subject. Absent if there is none.
Term source_of(const Term& subject);

// Whether a term is a call that replaces or drops parts of a text, such as `re.sub` or `rstrip`.
bool is_substitution(const Term& term);

// Whether a part of a term is known by a name: that of a variable, a member or an argument.
bool has_name(const Term& part);

bool mentions_any_name(const Term& term, const std::set<std::string>& names);

}  // namespace specgate::inline assertions
