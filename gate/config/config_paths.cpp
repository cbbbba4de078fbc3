#include "gate/config/config_paths.h"

#include <algorithm>

#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline gate {

bool WatchedPaths::is_touched(const WatchedPaths& trusted,
                              const std::vector<std::string>& changed) const {
    const auto is_watched = [&](const std::string& file) {
        return trusted.holds(file) || holds(file);
    };
    return trusted.globs_.empty() || globs_.empty() || std::ranges::any_of(changed, is_watched);
}

std::optional<Loosening> WatchedPaths::find_narrowing_from(
    const WatchedPaths& base, const std::vector<std::string>& files) const {
    const auto is_left_out = [&](const std::string& file) {
        return base.holds(file) && !holds(file);
    };
    if (std::ranges::none_of(files, is_left_out)) {
        return std::nullopt;
    }
    return Loosening{.position = position_,
                     .kind = Kind::config_weakened,
                     .before = base.as_written(),
                     .after = as_written()};
}

// Like `spec`, `paths` may be written from the root or from `dir`.
bool WatchedPaths::holds(const std::string& file) const {
    return globs_.empty() || matches_any_glob(globs_, file) ||
           (file.starts_with(dir_ + "/") && matches_any_glob(globs_, file.substr(dir_.size() + 1)));
}

std::string WatchedPaths::as_written() const {
    return globs_.empty() ? "" : "paths: [" + join(globs_, ", ") + "]";
}

}  // namespace specgate::inline gate
