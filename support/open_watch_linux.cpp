// OpenWatch on Linux, through inotify.
#ifdef __linux__

#include <sys/inotify.h>

#include "support/open_watch.h"

namespace specgate {

OpenWatch::OpenWatch(const std::vector<std::filesystem::path>& files)
    : events_(files.empty() ? -1 : inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        if (std::filesystem::is_regular_file(std::filesystem::symlink_status(file, missing))) {
            watched_[inotify_add_watch(events_.number(), file.c_str(), IN_OPEN)] = file;
        }
    }
    watched_.erase(-1);
}

// An event of a watched file, unlike a folder's, has no name after it.
std::filesystem::path OpenWatch::first_opened() const {
    inotify_event event{};
    while (read(events_.number(), &event, sizeof event) == sizeof event) {
        if ((event.mask & IN_OPEN) != 0 && watched_.contains(event.wd)) {
            return watched_.at(event.wd);
        }
    }
    return {};
}

}  // namespace specgate

#endif
