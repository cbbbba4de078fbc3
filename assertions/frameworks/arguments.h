// Small questions about a call, in any language's spelling.
#pragma once

#include <string>
#include <string_view>

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// The plain names of the callee and of its object.
std::string verb_of(const Call& call);
std::string owner_of(const Call& call);

bool is_named(const Term& term, std::string_view plain_names);

// A keyword argument, or an entry of a map among the arguments.
Term option_of(const Call& call, std::string_view plain_names);

Term first_function_in(const Call& call);

// What an error would come from in code that has made the calls since `first_call` and has given
// `result`: its last request, or else its last call, or else that result.
Term error_source(size_t first_call, const Term& result, const Recorder& recorder);
Term run_for_error(const Term& function, Host& host);  // Anything but a function is its own source.

// Asserts what holds as a side effect.
void assert_incidentally(const Term& condition, Recorder& recorder);

}  // namespace specgate::inline assertions::reading
