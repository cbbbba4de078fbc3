// Compares the settings of one tool, or of one run, across the sides.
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

}  // namespace specgate::inline loosening
