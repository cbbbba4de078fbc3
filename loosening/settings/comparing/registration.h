// Whether a test that a build file no longer lists is lost.
#pragma once

#include <vector>

#include "loosening/settings/rules/file_roles.h"
#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// Not if it went with its file, or gave way to one of `gained` where no file tells them apart.
bool is_unregistered(const Setting& before, const std::vector<const Setting*>& gained,
                     const FileRoles& roles);

}  // namespace specgate::inline loosening
