#include "loosening/settings/comparing/moves.h"

#include <algorithm>

namespace specgate::inline loosening {
namespace {

// An amount that is gone may have moved and become stricter on the way.
bool could_be(const Setting& other, const WeakerSetting& weakening) {
    const Setting& moved = weakening.subject();
    if (other.effect != moved.effect || other.tool.empty()) {
        return false;
    }
    if (!has_amount(moved.effect)) {
        return other.value == moved.value;
    }
    return weakening.after != nullptr ? other.amount == moved.amount
                                      : !is_laxer(moved.effect, other.amount, moved.amount);
}

}  // namespace

std::vector<const Setting*> all_settings_of(const TestSetup& setup) {
    std::vector<const Setting*> all;
    std::set<std::string> seen;
    const auto add = [&](const Settings& settings) {
        for (const Setting& one : settings) {
            if (seen.insert(to_string(one.position).append(one.key).append(one.value)).second) {
                all.push_back(&one);
            }
        }
    };
    add(setup.settings);
    for (const TestRun& run : setup.runs) {
        add(run.settings);
    }
    return all;
}

bool has_only_moved(const WeakerSetting& weakening, const SetupChange& change) {
    const std::string& tool = weakening.subject().tool;
    if ((weakening.before != nullptr && weakening.after != nullptr) || tool.empty() ||
        (tool == "cmake" && weakening.subject().effect != SettingEffect::registers)) {
        return false;
    }
    const auto is_like = [&](const Setting* other) { return could_be(*other, weakening); };
    const auto before = std::ranges::count_if(all_settings_of(change.base), is_like);
    const auto after = std::ranges::count_if(all_settings_of(change.head), is_like);
    return weakening.after != nullptr ? after <= before : after >= before;
}

}  // namespace specgate::inline loosening
