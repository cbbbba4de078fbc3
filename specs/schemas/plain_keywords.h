// Reads the keywords that hold no schema, from `schema.source` into `schema`.
#pragma once

#include "specs/schemas/schema.h"

namespace specgate {

// Types, enumerations, bounds, counts and required names.
void read_assertions(Schema& schema, Dialect dialect);

// Formats, readOnly, writeOnly and examples.
void read_annotations(Schema& schema, Dialect dialect);

}  // namespace specgate
