// Reads as much Groovy as Gradle's and Jenkins's files need. It has no grammar from its makers.
#pragma once

#include <string_view>

#include "assertions/syntax/code.h"

namespace specgate::inline loosening {

// Never fails. Operators have no precedence, and a dotted name stays one name.
reading::Code lower_groovy(std::string_view text);

}  // namespace specgate::inline loosening
