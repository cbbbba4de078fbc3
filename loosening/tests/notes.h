// What a reviewer should know about changes to tests that do not block.
#pragma once

#include <optional>
#include <string>

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

// For a match that is no loosening. Nothing if it is not worth a word.
std::optional<std::string> note_on(const AssertionMatch& match);

}  // namespace specgate::inline loosening
