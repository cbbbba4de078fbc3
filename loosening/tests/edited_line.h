// Finds the line whose edit made an assertion demand something else.
#pragma once

#include <optional>

#include "assertions/model/suite.h"

namespace specgate::inline loosening {

struct EditedLine {
    SourceLine before;
    SourceLine after;
    std::optional<Input::Role> role;  // Nothing if it is the assertion's own line.
};

// Where the assertion reads as it did, that is a line which it takes a value from.
EditedLine find_edited_line(const Assertion& before, const Assertion& after);

}  // namespace specgate::inline loosening
