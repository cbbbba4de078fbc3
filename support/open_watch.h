// Notices that any process opens one of some files.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "support/descriptor.h"

namespace specgate {

// A file that is missing, or is past the system's limit of watches, is not watched.
class OpenWatch {
public:
    explicit OpenWatch(const std::vector<std::filesystem::path>& files);

    // The first that was opened since this object was made; empty if none was.
    std::filesystem::path first_opened() const;

private:
    Descriptor events_;
    std::map<int, std::filesystem::path> watched_;
};

}  // namespace specgate
