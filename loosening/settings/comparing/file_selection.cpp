#include "loosening/settings/comparing/file_selection.h"

#include <algorithm>

#include "assertions/model/words.h"
#include "loosening/settings/commands/runners.h"
#include "loosening/settings/comparing/path_pattern.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline loosening {
namespace {

struct FilePattern {
    const Setting* setting;
    PathPattern pattern;
};

class FileSelection {
public:
    explicit FileSelection(const Settings& settings) {
        for (const Setting& setting : settings) {
            if (setting.effect == SettingEffect::skips_files) {
                skips.push_back({&setting, PathPattern(setting.value)});
            } else if (setting.effect == SettingEffect::picks_files) {
                picks.push_back({&setting, PathPattern(setting.value)});
            }
        }
    }

    // A file must be picked under each key that picks, as `testpaths` and `python_files` both do.
    const Setting* find_refusal(const std::string& path) const {
        for (const FilePattern& skip : skips) {
            if (skip.pattern.matches(path)) {
                return skip.setting;
            }
        }
        for (const FilePattern& pick : picks) {
            if (find_pick(path, pick.setting->key) == nullptr) {
                return pick.setting;
            }
        }
        return nullptr;
    }

    const Setting* find_pick(const std::string& path, const std::string& key) const {
        const auto found = std::ranges::find_if(picks, [&](const FilePattern& pick) {
            return pick.setting->key == key &&
                   (pick.pattern.is_unknown() || pick.pattern.matches(path));
        });
        return found == picks.end() ? nullptr : found->setting;
    }

    std::vector<FilePattern> skips;
    std::vector<FilePattern> picks;
};

bool names_what_is_no_test(const std::string& pattern) {
    return has_word(pattern,
                    {"modules", "dist",     "build",    "out",     "target",   "vendor",
                     "venv",    "env",      "git",      "tox",     "cache",    "coverage",
                     "egg",     "eggs",     "docs",     "doc",     "fixtures", "helpers",
                     "tmp",     "temp",     "next",     "lib",     "bin",      "obj",
                     "mocks",   "examples", "defaults", "pycache", "exclude",  "generated"}) ||
           pattern.starts_with('.') || split_words(pattern).empty();
}

bool matches_any(const PathPattern& pattern, const auto& paths) {
    return std::ranges::any_of(paths,
                               [&](const std::string& path) { return pattern.matches(path); });
}

bool has_value(const std::vector<FilePattern>& patterns, const std::string& value) {
    return std::ranges::any_of(patterns,
                               [&](const FilePattern& one) { return one.setting->value == value; });
}

// Where the repository has no file to try a pattern on, its wording has to tell.
void add_untried(const FileSelection& base, const FileSelection& head, const FileRoles& roles,
                 WeakerSettings& weakenings) {
    const auto is_untried = [&](const FilePattern& one) {
        return !one.pattern.is_unknown() && !matches_any(one.pattern, roles.files) &&
               !matches_any(one.pattern, roles.deleted);
    };
    for (const FilePattern& skip : head.skips) {
        const std::string& value = skip.setting->value;
        const bool names_tests =
            has_word(value, {"test", "tests", "spec", "integration", "e2e", "flaky", "slow"});
        if (!has_value(base.skips, value) && names_tests && !names_what_is_no_test(value) &&
            is_untried(skip)) {
            weakenings.push_back({nullptr, skip.setting});
        }
    }
    if (base.picks.size() == 1 && head.picks.size() == 1 && is_untried(base.picks[0])) {
        const WeakerSetting narrowing{base.picks[0].setting, head.picks[0].setting};
        const std::string folder =
            narrowing.before->value.substr(0, narrowing.before->value.find_last_not_of('/') + 1) +
            "/";
        if (narrowing.after->value.starts_with(folder) && narrowing.after->value != folder) {
            weakenings.push_back(narrowing);
        }
    }
}

// A word on a command line that names no file was the value of some option.
bool is_stray_word(const Setting& setting, const FileRoles& roles) {
    return setting.effect == SettingEffect::picks_files && setting.key.empty() &&
           !contains(setting.value, "/") && !matches_any(PathPattern(setting.value), roles.files);
}

bool is_run_by_partner(const std::string& path, const SettingContext& context) {
    return std::ranges::any_of(context.partners, [&](const Settings* partner) {
        return FileSelection(*partner).find_refusal(path) == nullptr;
    });
}

}  // namespace

WeakerSettings find_lost_files(const Settings& base, const Settings& head,
                               const SettingContext& context) {
    const FileSelection before(base);
    const FileSelection after(head);
    const auto is_unchanged = [](const std::vector<FilePattern>& old,
                                 const std::vector<FilePattern>& now) {
        const auto value_of = [](const FilePattern& one) { return one.setting->value; };
        return std::ranges::equal(old, now, {}, value_of, value_of);
    };
    if (is_unchanged(before.skips, after.skips) && is_unchanged(before.picks, after.picks)) {
        return {};
    }
    WeakerSettings weakenings;
    for (const std::string& path : old_tests_in(context)) {
        const Setting* refusal = after.find_refusal(path);
        if (refusal != nullptr &&
            std::ranges::count(weakenings, refusal, &WeakerSetting::after) == 0 &&
            before.find_refusal(path) == nullptr && !is_run_by_partner(path, context)) {
            weakenings.push_back({before.find_pick(path, refusal->key), refusal});
        }
    }
    std::erase_if(weakenings, [&](const WeakerSetting& weakening) {
        return weakening.before == nullptr && is_stray_word(*weakening.after, context.roles);
    });
    add_untried(before, after, context.roles, weakenings);
    return weakenings;
}

std::vector<std::string> old_tests_in(const SettingContext& context) {
    const bool takes_any_name = is_one_of(context.tool, {"mocha", "ava", "node", "cargo"});
    std::vector<std::string> tests;
    for (const std::string& path : context.roles.old_tests) {
        const bool is_named_so =
            has_word(file_name_of(path), {"test", "tests", "spec", "it", "cy"}) ||
            contains(path, "__tests__/");
        const bool is_support =
            has_word(path, {"fixtures", "support", "helpers", "helper", "utils"});
        if (path.starts_with(context.folder) && runs_file(context.tool, path) &&
            (is_named_so || (takes_any_name && !is_support))) {
            tests.push_back(path.substr(context.folder.size()));
        }
    }
    return tests;
}

}  // namespace specgate::inline loosening
