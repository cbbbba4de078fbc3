// Every language whose test files are known.
#pragma once

#include <vector>

#include "assertions/interpreter/languages.h"

namespace specgate {

const std::vector<Language>& languages();

}  // namespace specgate
