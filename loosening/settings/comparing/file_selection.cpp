// Whether head's settings leave out a test file that base's ran.
#include <algorithm>
#include <optional>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
#include "loosening/settings/comparing/setting_changes.h"
#include "specs/schemas/pattern.h"
#include "support/glob.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline loosening {
namespace {

std::string without_root(std::string text) {
    for (const char* root : {"<rootDir>/", "<rootDir>", "{toxinidir}/", "{posargs:"}) {
        text = replace_all(std::move(text), root, "");
    }
    if (text.ends_with('}') && !contains(text, "{")) {
        text.pop_back();
    }
    while (text.starts_with("./") || text.starts_with("../")) {
        text.erase(0, text.find('/') + 1);
    }
    return text;
}

// Runners write choices as `@(a|b)` or `+(a|b)` too, and an optional part as `?(a)` or `*(a)`.
std::string with_braces(std::string glob) {
    for (const auto& [from, to] : {std::pair{"?(", "{,"}, {"*(", "{,"}, {"@(", "{"}, {"+(", "{"}}) {
        glob = replace_all(std::move(glob), from, to);
    }
    return replace_all(replace_all(replace_all(std::move(glob), "(", "{"), "|", ","), ")", "}");
}

// It may start in any folder and leave out the extension. A bare word is part of a name to most
// runners, and Gradle names the classes of Java's sources.
std::string generous_glob(std::string glob) {
    glob = replace_all(replace_all(std::move(glob), ".class", ""), "**.", "**/*.");
    glob.erase(glob.find_last_not_of('/') + 1);
    if (glob.empty() || glob == "." || glob == "**") {
        return "*";
    }
    glob = contains(glob, "|") || contains(glob, "?(") ? with_braces(glob) : glob;
    return contains(glob, "/") ? "**/" + glob + "{,.*}" : "{,*[._-]}" + glob + "{,[._-]*}";
}

// The path, glob or regular expression by which a setting names files.
// Runners differ in syntax and in the folder that they start from, so it matches generously.
struct FilePattern {
    explicit FilePattern(const Setting& source)
        : setting(&source), as_glob(generous_glob(without_root(source.value))) {
        static const Pattern variable(R"(\$[\w{(@*]|\{(posargs|env)[^:]*\}|^\[\]$|^\.\.\.\w)");
        static const Pattern expression_mark(R"([\\^$|]|\.[*+])");
        const std::string text = without_root(source.value);
        is_unknown = variable.matches(text);
        if (expression_mark.matches(text)) {
            as_expression.emplace(text);
        }
    }

    const std::string& written() const { return setting->value; }

    bool matches(const std::string& path) const {
        return as_glob.matches(path) ||
               (as_expression && (as_expression->matches(path) ||
                                  (contains(path, "/") && as_expression->matches("/" + path))));
    }

    bool matches_any(const auto& paths) const {
        return std::ranges::any_of(paths, [&](const std::string& path) { return matches(path); });
    }

    const Setting* setting;
    Glob as_glob;
    std::optional<Pattern> as_expression;
    bool is_unknown = false;  // It holds a variable, and so may mean anything.
};

struct FileSelection {
    explicit FileSelection(const Settings& settings) {
        for (const Setting& setting : settings) {
            if (setting.effect == SettingEffect::skips_files) {
                skips.emplace_back(setting);
            } else if (setting.effect == SettingEffect::picks_files) {
                picks.emplace_back(setting);
            }
        }
    }

    // A file must be picked under each key that picks, as `testpaths` and `python_files` both do.
    const Setting* find_refusal(const std::string& path) const {
        const auto is_unmet = [&](const FilePattern& pick) {
            return find_pick(path, pick.setting->key) == nullptr;
        };
        const FilePattern* skip = find_first(skips, [&](auto& one) { return one.matches(path); });
        const FilePattern* refusal = skip != nullptr ? skip : find_first(picks, is_unmet);
        return refusal != nullptr ? refusal->setting : nullptr;
    }

    const Setting* find_pick(const std::string& path, const std::string& key) const {
        const auto found = std::ranges::find_if(picks, [&](const FilePattern& pick) {
            return pick.setting->key == key && (pick.is_unknown || pick.matches(path));
        });
        return found == picks.end() ? nullptr : found->setting;
    }

    std::vector<FilePattern> skips;
    std::vector<FilePattern> picks;
};

bool names_what_is_no_test(const std::string& pattern) {
    return has_word(
               pattern,
               "modules dist build out target vendor venv env git tox cache coverage egg eggs docs "
               "doc "
               "fixtures helpers tmp temp next lib bin obj mocks examples defaults pycache exclude "
               "generated") ||
           pattern.starts_with('.') || split_words(pattern).empty();
}

// A pattern that matches no file of the repository is judged by its words alone.
void add_untried(const FileSelection& base, const FileSelection& head, const FileRoles& roles,
                 WeakerSettings& weakenings) {
    const auto is_untried = [&](const FilePattern& one) {
        return !one.is_unknown && !one.matches_any(roles.change.files) &&
               !one.matches_any(roles.deleted);
    };
    for (const FilePattern& skip : head.skips) {
        const std::string& value = skip.setting->value;
        const bool names_tests = has_word(value, "test tests spec integration e2e flaky slow");
        const bool is_new = std::ranges::count(base.skips, value, &FilePattern::written) == 0;
        if (is_new && names_tests && !names_what_is_no_test(value) && is_untried(skip)) {
            weakenings.push_back({nullptr, skip.setting});
        }
    }
    if (base.picks.size() == 1 && head.picks.size() == 1 && is_untried(base.picks[0])) {
        const std::string& old = base.picks[0].setting->value;
        const std::string& now = head.picks[0].setting->value;
        const std::string folder = old.substr(0, old.find_last_not_of('/') + 1) + "/";
        if (now.starts_with(folder) && now != folder) {
            weakenings.push_back({base.picks[0].setting, head.picks[0].setting});
        }
    }
}

// A word on a command line that names no file was the value of some option.
bool is_stray_word(const Setting& setting, const FileRoles& roles) {
    return setting.effect == SettingEffect::picks_files && setting.key.empty() &&
           !contains(setting.value, "/") && !FilePattern(setting).matches_any(roles.change.files);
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
    const auto text = &FilePattern::written;
    if (std::ranges::equal(before.skips, after.skips, {}, text, text) &&
        std::ranges::equal(before.picks, after.picks, {}, text, text)) {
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
    const bool takes_any_name = is_listed(context.tool, "mocha ava node cargo");
    std::vector<std::string> tests;
    for (const std::string& path : context.roles.old_tests) {
        const bool is_named_so =
            has_word(file_name_of(path), "test tests spec it cy") || contains(path, "__tests__/");
        const bool is_support = has_word(path, "fixtures support helpers helper utils");
        if (path.starts_with(context.folder) && runs_file(context.tool, path) &&
            (is_named_so || (takes_any_name && !is_support))) {
            tests.push_back(path.substr(context.folder.size()));
        }
    }
    return tests;
}

}  // namespace specgate::inline loosening
