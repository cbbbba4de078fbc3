// How the guard refuses a request.
#pragma once

#include <stdexcept>
#include <string>

#include "runner/records/held_back.h"
#include "specs/model/api.h"

namespace specgate::inline runner {

// Its text is the note of the check that is skipped for it.
struct HeldBack : std::runtime_error {
    HeldBack(const Operation& operation, const std::string& why, int answered = 0)
        : std::runtime_error(held_back_note(name_of(operation), why)), status(answered) {}

    int status;  // Of the harmless request that was sent in its place; 0 if there was none.
};

}  // namespace specgate::inline runner
