#include "support/folder_lock.h"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>

#include "support/interrupt.h"

namespace specgate {
namespace {

int open_folder(const std::filesystem::path& folder) {
    return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) : folder_(open_folder(folder)) {
    flock(folder_.number(), LOCK_EX);
}

FolderLock::FolderLock(const std::filesystem::path& folder, const std::function<void()>& on_wait)
    : folder_(open_folder(folder)) {
    const auto is_our_turn = [this] {
        throw_if_interrupted();
        return flock(folder_.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    };
    if (!is_our_turn()) {
        on_wait();
        wait_until(is_our_turn);
    }
}

}  // namespace specgate
