// Reads a spec of any supported version into the one model.
#pragma once

#include <string>

#include "specs/api.h"
#include "support/file_tree.h"

namespace specgate {

// Swagger 2.0 and OpenAPI 3.0, 3.1 and 3.2. Throws an Error with the file and line.
Api load_api(const FileTree& files, const std::string& path);

// From disk, where `$ref`s may not leave the repository, or the spec's folder outside one.
Api load_api(const std::string& path);

}  // namespace specgate
