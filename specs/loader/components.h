// Reads the definitions that no operation uses, so that their flaws are found too.
#pragma once

#include "specs/loader/versions.h"

namespace specgate::inline specs {

void read_unused_definitions(Loading& loading);

}  // namespace specgate::inline specs
