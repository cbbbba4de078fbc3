// OpenWatch on macOS, which tells no ordinary user that a file is opened. A read does renew a time
// of access that is older than the file's content. This file compiles, but has never been run.
#ifdef __APPLE__

#include <array>

#include <fcntl.h>
#include <sys/stat.h>

#include "support/open_watch.h"

namespace specgate {

OpenWatch::OpenWatch(const std::vector<std::filesystem::path>& files) : events_(-1) {
    const std::array<timespec, 2> read_long_ago{{{0, 0}, {0, UTIME_OMIT}}};
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        if (std::filesystem::is_regular_file(std::filesystem::symlink_status(file, missing)) &&
            utimensat(AT_FDCWD, file.c_str(), read_long_ago.data(), 0) == 0) {
            watched_.emplace(watched_.size(), file);
        }
    }
}

std::filesystem::path OpenWatch::first_opened() const {
    for (const auto& [number, file] : watched_) {
        if (struct stat status{}; stat(file.c_str(), &status) == 0 && status.st_atime != 0) {
            return file;
        }
    }
    return {};
}

}  // namespace specgate

#endif
