// Which resources one case of an operation leaves to the next.
#include <algorithm>

#include "contracts/resources/path_parts.h"
#include "contracts/resources/reach.h"
#include "runner/ownership/own_resources.h"

namespace specgate::inline runner {

// How many of the things that were made first reach up to the last parent in the operation's path.
size_t OwnResources::count_parents(const Operation& operation) const {
    const std::string path = shape_key(operation.path) + "/";
    size_t count = 0;
    size_t seen = 0;
    for (const Made& made : made_) {
        const auto supplies_it = [&](const auto& entry) { return entry.second.made == &made; };
        if (made.is_deleted || std::ranges::none_of(in_use_, supplies_it)) {
            break;
        }
        ++seen;
        const bool is_parent = made.own != nullptr && !made.own->item_path.empty() &&
                               path.starts_with(shape_key(made.own->item_path) + "/");
        count = is_parent ? seen : count;
    }
    return count;
}

// How many were made before the resource that a write has gone to.
size_t OwnResources::count_untouched_by(const Made& write) const {
    const auto subject = std::ranges::find_if(
        made_, [&](const Made& made) { return &made == write.request.subject; });
    return subject == made_.end() ? 0 : static_cast<size_t>(std::distance(made_.begin(), subject));
}

void OwnResources::tidy_after(const Case& test_case) {
    const std::scoped_lock lock(mutex_);
    const auto is_unused_supply = [&](const Made& made) {
        const auto supplies_it = [&](const auto& entry) { return entry.second.made == &made; };
        return !made.is_deleted && std::ranges::any_of(in_use_, supplies_it);
    };
    if (test_case.story || has_unknown_effects_ || !std::ranges::all_of(made_, is_unused_supply)) {
        tidy_within(*test_case.operation);
    } else {
        keep_first(made_.size());
    }
}

void OwnResources::tidy_within(const Operation& operation) {
    const std::scoped_lock lock(mutex_);
    size_t count = has_unknown_effects_ ? 0 : count_parents(operation);
    for (; made_.size() > count; made_.pop_back()) {
        const Made& made = made_.back();
        const size_t supplied =
            std::erase_if(in_use_, [&](const auto& entry) { return entry.second.made == &made; });
        const bool is_undone = remove(made);
        const bool is_elsewhere = supplied > 0 && made.request.steps.empty();
        if (!is_undone && !is_elsewhere &&
            reach_of(resources_, *made.call.operation) != Reach::nothing) {
            count = std::min(count, count_untouched_by(made));
        }
    }
    keep_first(count);
}

void OwnResources::keep_first(size_t count) {
    spare_parents_.clear();
    std::erase_if(in_use_, [](const auto& entry) { return entry.second.made == nullptr; });
    kept_parents_ = count;
    has_bare_parents_ = has_bare_parents_ && count > 0;
    has_worn_parents_ = has_unknown_effects_ = false;
}

}  // namespace specgate::inline runner
