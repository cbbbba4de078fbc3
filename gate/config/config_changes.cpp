#include "gate/config/config_changes.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/config/config_paths.h"
#include "gate/config/idle_globs.h"
#include "gate/config/replaced_service.h"
#include "repository/checkout/ignored_files.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

using Globs = std::vector<std::string>;

Loosening weakening(const Position& position, std::string before, std::string after) {
    return {.position = position.file.empty() ? Position{config_path, 1} : position,
            .kind = Kind::config_weakened,
            .before = std::move(before),
            .after = std::move(after)};
}

bool holds_all(const Globs& globs, const Globs& wanted) {
    return std::ranges::all_of(
        wanted, [&](const std::string& glob) { return std::ranges::count(globs, glob) > 0; });
}

std::string listing(const char* key, const Globs& globs) {
    return fmt::format("{}: [{}]", key, join(globs, ", "));
}

void compare_policies(const Policy& base, const Config& head, std::vector<Loosening>& found) {
    for (const auto& [before, after] : weaker_settings(base, head.policy)) {
        found.push_back(weakening(head.policy_position, before, after));
    }
}

void compare_test_files(const TestFiles& base, const Config& head, const Change& change,
                        std::vector<Loosening>& found) {
    Globs in_use = base.include;
    std::erase_if(in_use, [&](const std::string& glob) { return is_idle({glob}, change); });
    if (!holds_all(head.tests.include, in_use)) {
        found.push_back(weakening(head.tests_position, listing("include", base.include),
                                  listing("include", head.tests.include)));
    }
    if (!holds_all(base.exclude, head.tests.exclude)) {
        found.push_back(weakening(head.tests_position, listing("exclude", base.exclude),
                                  listing("exclude", head.tests.exclude)));
    }
}

// A copy of what head has built would have base run head's code.
void compare_copies(const Globs& base, const Config& head, const Change& change,
                    std::vector<Loosening>& found) {
    for (const std::string& glob : head.copy) {
        if (std::ranges::count(base, glob) == 0 &&
            !is_safe_to_copy(change.repository.root(), glob)) {
            found.push_back(weakening(head.copy_position, "", "copy: " + glob));
        }
    }
}

void compare_apis(const ApiConfig& base, const ApiConfig& head,
                  const std::vector<std::string>& files, std::vector<Loosening>& found) {
    if (has_service(base) && !has_service(head)) {
        found.push_back(weakening(head.position, base.name + " is tested",
                                  head.name + " has no `start` or `url`"));
    }
    if (names_spec_source(base) && !names_spec_source(head)) {
        found.push_back(weakening(head.position, base.spec + " is made from the code", ""));
    }
    for (const Exclusion& exclusion : head.target.settings.exclusions) {
        if (has_service(base) &&
            std::ranges::count(base.target.settings.exclusions, exclusion.operations,
                               &Exclusion::operations) == 0) {
            found.push_back(weakening(exclusion.position, "", "exclude: " + exclusion.operations));
        }
    }
    for (const Waiver& waiver : head.waivers) {
        if (find_waiver(base.waivers, waiver.rule) == nullptr) {
            found.push_back(weakening(waiver.position, "", "waive: " + text_of(waiver)));
        }
    }
    if (auto narrowing = WatchedPaths(head).find_narrowing_from(WatchedPaths(base), files)) {
        found.push_back(std::move(*narrowing));
    }
}

}  // namespace

std::vector<Loosening> find_config_loosenings(const Config& base, const Config& head,
                                              const Change& change) {
    std::vector<Loosening> found;
    for (const ApiConfig& api : base.apis) {
        if (const ApiConfig* kept = find_counterpart(api, base, head)) {
            compare_apis(api, *kept, change.files, found);
            if (std::optional<Loosening> replaced = find_replaced_service(api, *kept, change)) {
                found.push_back(std::move(*replaced));
            }
            continue;
        }
        Loosening& removal = found.emplace_back(weakening(api.position, "spec: " + api.spec, ""));
        removal.cover.covered =
            !change.head_files.read(api.spec) && change.head_files.read(config_path);
        removal.cover.sentence =
            api.spec + (removal.cover.covered ? " is removed too" : " is no longer gated");
    }
    compare_test_files(base.tests, head, change, found);
    compare_copies(base.copy, head, change, found);
    compare_policies(base.policy, head, found);
    return found;
}

}  // namespace specgate::inline gate
