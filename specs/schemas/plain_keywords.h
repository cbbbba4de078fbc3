// Reads the keywords that hold no schema, from `schema.source` into `schema`.
#pragma once

#include "specs/documents/remarks.h"
#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// Types, enumerations, bounds, counts and required names.
void read_assertions(Schema& schema, Dialect dialect, Remarks& remarks);

// Formats, readOnly, writeOnly and examples.
void read_annotations(Schema& schema, Dialect dialect, Remarks& remarks);

}  // namespace specgate::inline specs
