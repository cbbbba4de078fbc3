#include "loosening/settings/comparing/moves.h"

#include <algorithm>

namespace specgate::inline loosening {
namespace {

// An amount that is gone may have moved and become stricter on the way.
bool could_be(const Setting& other, const Slip& slip) {
    const Setting& moved = slip.subject();
    if (other.effect != moved.effect || other.tool.empty()) {
        return false;
    }
    if (!has_amount(moved.effect)) {
        return other.value == moved.value;
    }
    return slip.after != nullptr ? other.amount == moved.amount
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

bool has_only_moved(const Slip& slip, const SetupChange& change) {
    const std::string& tool = slip.subject().tool;
    if ((slip.before != nullptr && slip.after != nullptr) || tool.empty() ||
        (tool == "cmake" && slip.subject().effect != Effect::registers)) {
        return false;
    }
    const auto is_like = [&](const Setting* other) { return could_be(*other, slip); };
    const auto before = std::ranges::count_if(all_settings_of(change.base), is_like);
    const auto after = std::ranges::count_if(all_settings_of(change.head), is_like);
    return slip.after != nullptr ? after <= before : after >= before;
}

}  // namespace specgate::inline loosening
