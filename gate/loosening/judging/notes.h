// What a reviewer should know about changes to tests that do not block.
#pragma once

#include <optional>
#include <string>

#include "gate/loosening/matching/matching.h"

namespace specgate {

// For a fate that is no loosening. Nothing if it is not worth a word.
std::optional<std::string> note_on(const Fate& fate);

// One note for all changed test files in languages that have no adapter.
std::optional<std::string> note_on_unchecked(const TreeChange& change, const TestFiles& test_files);

}  // namespace specgate
