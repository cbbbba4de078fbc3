// Names the loosening in an assertion's fate, and finds the line that caused it.
#pragma once

#include <optional>
#include <string>

#include "gate/loosening/kind.h"
#include "gate/loosening/matching.h"

namespace specgate {

struct Diagnosis {
    Kind kind = Kind::assertion_removed;
    SourceLine before;
    SourceLine after;  // No line where nothing took the old one's place.
};

// Nothing if the tests got no weaker.
std::optional<Diagnosis> diagnose(const Fate& fate, const SuiteChange& change);

// What a reviewer should know about a fate that is no loosening, if anything.
std::optional<std::string> note_on(const Fate& fate);

// The statement on one line, without its indentation.
std::string one_line(const SourceLine& line);

}  // namespace specgate
