// Tells HTTP's methods and URLs from other words and texts.
#pragma once

#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

bool is_method(std::string_view word);  // In lower case.
bool is_url(const Term& term);

}  // namespace specgate::inline assertions::reading
