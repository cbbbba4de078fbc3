#include "gate/config/idle_globs.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/glob.h"

namespace specgate::inline gate {

bool is_idle(const SelectingGlob& glob, const Change& change) {
    const Glob matcher(glob.pattern);
    // Git lists a symbolic link or a submodule as one file, though a pattern may lead into it.
    const auto is_reached = [&](const std::string& path) {
        return matcher.matches(path) || glob.pattern.starts_with(path + "/");
    };
    const std::string folder = glob.dir + "/";
    const auto is_match = [&](const std::string& file) {
        return is_reached(file) ||
               (file.starts_with(folder) && is_reached(file.substr(folder.size())));
    };
    return std::ranges::none_of(change.files, is_match) &&
           std::ranges::none_of(change.changed, is_match);
}

void refuse_idle_globs(const Config& config, const Change& change) {
    for (const SelectingGlob& glob : config.selecting_globs) {
        if (is_idle(glob, change)) {
            throw Error(glob.position,
                        fmt::format("the pattern \"{}\" matches no file, before the change or "
                                    "after it; correct it or remove it",
                                    glob.pattern));
        }
    }
}

}  // namespace specgate::inline gate
