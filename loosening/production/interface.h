// What an edit takes out of a file's interface although the file still has the name.
#pragma once

#include <vector>

#include "loosening/production/file_edit.h"

namespace specgate::inline loosening {

// The members that were open to callers, and are now private or protected.
std::vector<const CodeWord*> find_hidden_members(const FileEdit& edit);

// The parameters that a function of the file had, and that none has now.
std::vector<const CodeWord*> find_dropped_parameters(const FileEdit& edit);

}  // namespace specgate::inline loosening
