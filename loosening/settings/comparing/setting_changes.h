// Compares the settings and the test runs of two sides.
#pragma once

#include <string>
#include <vector>

#include "loosening/settings/rules/file_roles.h"
#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// One way in which head is weaker. It has at least one of the two.
struct WeakerSetting {
    const Setting* before = nullptr;
    const Setting* after = nullptr;

    const Setting& subject() const { return after != nullptr ? *after : *before; }
};

using WeakerSettings = std::vector<WeakerSetting>;

struct SettingContext {
    const FileRoles& roles;
    std::string tool;                     // Empty to compare only what holds whatever the tool is.
    std::string folder;                   // That paths start from.
    const Settings* inherited = nullptr;  // What holds where a command line says nothing.
    std::vector<const Settings*> partners;  // Of new runs, which may have taken over a part.
};

WeakerSettings find_weaker_settings(const Settings& base, const Settings& head,
                                    const SettingContext& context);

// Whether `amount` lets more pass than `other`.
bool is_laxer(SettingEffect effect, double amount, double other);

// The settings that leave out a test file which base ran. Patterns are tried on the repository's
// files, so one that is only reworded is no weakening.
WeakerSettings find_lost_files(const Settings& base, const Settings& head,
                               const SettingContext& context);

// The files that both sides have, and in which the context's tool finds tests. From its folder.
std::vector<std::string> old_tests_in(const SettingContext& context);

struct WeakerRun {
    const TestRun* before = nullptr;
    const TestRun* after = nullptr;  // Null, with no weakenings, for a run that is gone.
    WeakerSettings weakenings;
};

// The runs that are gone or weaker. A new run is never among them: it adds checks, however few.
std::vector<WeakerRun> compare_test_runs(const TestSetup& base, const TestSetup& head,
                                         const FileRoles& roles);

}  // namespace specgate::inline loosening
