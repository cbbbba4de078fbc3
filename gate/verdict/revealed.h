// Tells a failure that the change made from one that its spec has brought to light.
#pragma once

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// `failure` is new to base's record, and shows only the violations that base lacks.
Finding new_or_revealed(Finding failure);

}  // namespace specgate::inline gate
