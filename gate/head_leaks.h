// Notices when base's service runs head's code, as through an editable install.
#pragma once

#include <string>
#include <vector>

namespace specgate {

// The first path in `text` that lies under `head_root` and is one of the `edited` files or a
// folder above one; empty if there is none. Other paths, such as a shared virtual environment's,
// are the same for both sides and do no harm.
std::string find_head_path(const std::string& text, const std::string& head_root,
                           const std::vector<std::string>& edited);

}  // namespace specgate
