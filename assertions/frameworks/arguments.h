// Small questions about a call, in any language's spelling.
#pragma once

#include <string>
#include <string_view>

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// The plain name of the object whose method is called.
std::string owner_of(const Call& call);

bool is_named(const Term& term, std::string_view plain_names);

// A keyword argument, or an entry of a map among the arguments.
Term option_of(const Call& call, std::string_view plain_names);

Term first_function_in(const Call& call);

// What an error would come from in code that has made the calls since `first_call` and has given
// `result`: its last request, or else its last call, or else that result.
Term error_source(size_t first_call, const Term& result, const Recorder& recorder);
Term run_for_error(const Term& function, Host& host);  // Anything but a function is its own source.

}  // namespace specgate::inline assertions::reading
