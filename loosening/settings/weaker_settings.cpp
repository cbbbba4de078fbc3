#include "loosening/settings/weaker_settings.h"

#include <algorithm>

#include "assertions/model/words.h"
#include "loosening/settings/comparing/file_selection.h"
#include "loosening/settings/comparing/moves.h"
#include "loosening/settings/comparing/wording.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

using Groups = std::map<std::pair<std::string, std::string>, Settings>;  // By tool and folder.

Groups groups_of(const Settings& settings) {
    Groups groups;
    for (const Setting& setting : settings) {
        std::string folder = folder_holding(setting.position.file);
        for (const std::string_view own : {".config/", ".mvn/", "src/test/resources/"}) {
            folder.resize(folder.size() - (folder.ends_with(own) ? own.size() : 0));
        }
        groups[{setting.tool, folder}].push_back(setting);
    }
    return groups;
}

// A tool that comes with the change, or with a new project, weakens nothing.
bool is_newly_used(const SettingContext& context, const Settings& head, const TreeChange& change) {
    const auto is_in_new_file = [&](const Setting& setting) {
        return context.roles.added.contains(setting.position.file);
    };
    if (head.empty() || !std::ranges::all_of(head, is_in_new_file)) {
        return false;
    }
    const std::string manifest = text_in(change.base, context.folder + "package.json");
    const bool is_package =
        is_one_of(context.tool, {"jest", "vitest", "mocha", "ava", "playwright", "cypress"});
    return old_tests_in(context).empty() ||
           (is_package && !manifest.empty() && !contains(manifest, context.tool));
}

class SetupComparison {
public:
    SetupComparison(const TreeChange& change, const SetupChange& setups, const FileRoles& roles)
        : change_(change), setups_(setups), roles_(roles) {}

    std::vector<Loosening> compare() {
        compare_tools();
        for (const WeakerRun& run : compare_test_runs(setups_.base, setups_.head, roles_)) {
            if (run.after == nullptr) {
                add(describe_lost_run(*run.before, setups_));
            }
            add_weakenings(run.weakenings, run);
        }
        add_approvals();
        return std::move(found_);
    }

private:
    void add(Loosening loosening) {
        if (loosening.position.file == "specgate.yaml") {
            loosening.kind = Kind::config_weakened;
        }
        const auto twin = std::ranges::find_if(found_, [&](const Loosening& other) {
            return other.position == loosening.position && other.kind == loosening.kind;
        });
        if (twin == found_.end()) {
            found_.push_back(std::move(loosening));
        } else if (!contains(twin->extent, loosening.extent)) {
            twin->extent += loosening.extent;
        }
    }

    void add_weakenings(const WeakerSettings& weakenings, const WeakerRun& run) {
        for (const WeakerSetting& weakening : weakenings) {
            if (!has_only_moved(weakening, setups_)) {
                add(describe_weaker_setting(weakening, run, setups_));
            }
        }
    }

    void compare_tools() {
        Groups base = groups_of(setups_.base.settings);
        Groups head = groups_of(setups_.head.settings);
        for (const auto& group : base) {
            head.try_emplace(group.first);
        }
        for (const auto& [group, settings] : head) {
            const SettingContext context{roles_, group.first, group.second};
            const bool is_given_up = settings.empty() && old_tests_in(context).empty() &&
                                     roles_.deleted.contains(base[group][0].position.file);
            if (!is_given_up &&
                (!base[group].empty() || !is_newly_used(context, settings, change_))) {
                add_weakenings(find_weaker_settings(base[group], settings, context), {});
            }
        }
    }

    // It counts in a new run too, as that may be the one that is required.
    void add_approvals() {
        const std::vector<const Setting*> earlier = all_settings_of(setups_.base);
        for (const Setting* setting : all_settings_of(setups_.head)) {
            const auto is_same = [&](const Setting* old) {
                return old->effect == SettingEffect::approves && old->value == setting->value;
            };
            if (setting->effect == SettingEffect::approves &&
                std::ranges::none_of(earlier, is_same)) {
                Setting quoted = *setting;
                quoted.spelling = "approve";
                add(describe_weaker_setting({nullptr, &quoted}, {}, setups_));
            }
        }
    }

    const TreeChange& change_;
    const SetupChange& setups_;
    const FileRoles& roles_;
    std::vector<Loosening> found_;
};

}  // namespace

void add_weaker_settings(const TreeChange& change, const TestFiles& test_files,
                         LooseningReport& report) {
    const SetupChange setups = read_setup_change(change, test_files, report);
    if (setups.base.lines.empty() && setups.head.lines.empty()) {
        return;
    }
    const FileRoles roles(change, test_files);
    std::ranges::move(SetupComparison(change, setups, roles).compare(),
                      std::back_inserter(report.loosenings));
}

}  // namespace specgate::inline loosening
