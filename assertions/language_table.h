// Every language whose test files are known.
#pragma once

#include <vector>

#include "assertions/interpreter/languages.h"

namespace specgate::inline assertions {

const std::vector<Language>& languages();

}  // namespace specgate::inline assertions
