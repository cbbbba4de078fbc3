// Keeps base's service from running head's code, or notices that it does.
#pragma once

#include <filesystem>
#include <string>

#include "support/process.h"

namespace specgate {

struct Checkouts {
    std::filesystem::path base;
    std::filesystem::path head;
};

// The first path in `text` that is in head's tree although base has its own; empty if there is
// none. What base lacks, such as a virtual environment, serves both sides and does no harm.
std::string find_head_path(const std::string& text, const Checkouts& checkouts);

// The inherited search paths, such as PYTHONPATH, with such entries pointed at base's checkout.
Environment search_paths_for_base(const Checkouts& checkouts);

}  // namespace specgate
