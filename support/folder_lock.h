// Lets processes take turns. The system ends a turn when its process ends, however that happens.
#pragma once

#include <filesystem>
#include <functional>

#include "support/descriptor.h"

namespace specgate {

// Where the folder is missing or its file system has no locks, nobody waits.
class FolderLock {
public:
    // For a short turn, whose wait does not give way to a Ctrl-C.
    explicit FolderLock(const std::filesystem::path& folder);

    // For a long one. Calls `on_wait` once if another has it. Throws Interrupted on Ctrl-C.
    FolderLock(const std::filesystem::path& folder, const std::function<void()>& on_wait);

private:
    Descriptor folder_;
};

}  // namespace specgate
