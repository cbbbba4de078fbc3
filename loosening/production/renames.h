// Tells a name that was replaced by another from one that went with its code.
#pragma once

#include <deque>

#include "loosening/production/file_edit.h"

namespace specgate::inline loosening {

// A name is renamed if most of its lines come back with one new name in its place, or if most of
// the body that it headed now stands under a new name.
NameIds find_renamed_names(const std::deque<FileEdit>& edits);

}  // namespace specgate::inline loosening
