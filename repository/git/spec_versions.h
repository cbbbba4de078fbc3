// Loads the two versions of a spec that a user names, each as a file or as REV:PATH.
#pragma once

#include <string>

#include "specs/model/api.h"

namespace specgate::inline repository {

struct SpecVersions {
    Api before;
    Api after;
};

// A file of that name comes first. As in git, PATH starts at the repository's root, unless it
// starts with ./ or ../; and an empty REV is the index. Throws an Error with the file and line.
SpecVersions load_versions(const std::string& before, const std::string& after);

}  // namespace specgate::inline repository
