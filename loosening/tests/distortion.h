// Whether a measured value is now changed on its way to the assertion.
#pragma once

#include "assertions/model/term.h"

namespace specgate::inline loosening {

// What `after` does to its value and `before` does not.
enum class Distortion {
    none,
    blurred,  // Sorted, cut or lower-cased, so that fewer differences show.
    forced,   // Clamped, rescaled or given a default.
};

Distortion distortion_between(const Term& before, const Term& after);

}  // namespace specgate::inline loosening
