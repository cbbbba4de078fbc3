#include "loosening/settings/comparing/slip.h"

#include <algorithm>

#include "loosening/settings/comparing/file_selection.h"
#include "loosening/settings/comparing/registration.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline loosening {
namespace {

using Chosen = std::vector<const Setting*>;
using Resemblance = bool (*)(const Setting& before, const Setting& after);

// The settings of one effect that have no partner on the other side yet.
struct Unpaired {
    Chosen lost;
    Chosen gained;

    Slips take_pairs(Resemblance are_alike) {
        Slips pairs;
        std::erase_if(lost, [&](const Setting* before) {
            const auto after = std::ranges::find_if(
                gained, [&](const Setting* one) { return are_alike(*before, *one); });
            if (after == gained.end()) {
                return false;
            }
            pairs.push_back({before, *after});
            gained.erase(after);
            return true;
        });
        return pairs;
    }
};

Chosen with_effect(const Settings& settings, Effect effect, const SettingScene& scene) {
    Chosen chosen;
    for (const Setting& setting : settings) {
        if (setting.effect == effect && (!scene.tool.empty() || setting.tool.empty())) {
            chosen.push_back(&setting);
        }
    }
    return chosen;
}

bool says_the_same(const Setting& before, const Setting& after) {
    return before.key == after.key && before.value == after.value;
}

bool has_same_key(const Setting& before, const Setting& after) {
    return before.key == after.key;
}

// A switch for one CMake test is not that for another.
bool has_same_value(const Setting& before, const Setting& after) {
    return before.value == after.value && (before.tool != "cmake" || !before.value.empty());
}

bool has_same_last_word(const Setting& before, const Setting& after) {
    const auto last_word = [](const Setting& one) {
        const std::vector<std::string> words = split_words(one.key);
        return words.empty() ? "" : words.back();
    };
    return last_word(before) == last_word(after);
}

double amount_without(const Setting& setting, const SettingScene& scene) {
    if (scene.inherited != nullptr) {
        for (const Setting& own : *scene.inherited) {
            const bool is_for_tool = own.tool == setting.tool || own.tool == "coverage";
            if (own.effect == setting.effect && is_for_tool && has_same_last_word(own, setting)) {
                return own.amount;
            }
        }
    }
    return setting.usual;
}

void compare_amounts(Unpaired open, const SettingScene& scene, Slips& slips) {
    for (const Resemblance likeness : {has_same_key, has_same_last_word}) {
        for (const Slip& pair : open.take_pairs(likeness)) {
            if (is_laxer(pair.after->effect, pair.after->amount, pair.before->amount)) {
                slips.push_back(pair);
            }
        }
    }
    for (const Setting* before : open.lost) {
        if (is_laxer(before->effect, amount_without(*before, scene), before->amount)) {
            slips.push_back({before});
        }
    }
    for (const Setting* after : open.gained) {
        if (is_laxer(after->effect, after->amount, amount_without(*after, scene))) {
            slips.push_back({nullptr, after});
        }
    }
}

// A run that was split in two: `-m slow` and `-m "not slow"`.
bool is_taken_over(const Setting& filter, Effect wanted, const SettingScene& scene) {
    return std::ranges::any_of(scene.partners, [&](const Settings* partner) {
        return std::ranges::any_of(*partner, [&](const Setting& other) {
            return other.effect == wanted && other.value == filter.value;
        });
    });
}

// A name that is picked by a longer or a shorter pattern now.
bool is_widened_to(const Setting& before, const Setting& after) {
    return before.value.starts_with(replace_all(after.value, "*", ""));
}

void compare_picked_names(const Unpaired& all, const Unpaired& open, const SettingScene& scene,
                          Slips& slips) {
    if (all.gained.empty()) {
        return;
    }
    for (const Setting* before : open.lost) {
        const auto keeps = [&](const Setting* after) { return is_widened_to(*before, *after); };
        if (std::ranges::none_of(all.gained, keeps) &&
            !is_taken_over(*before, Effect::picks_names, scene)) {
            slips.push_back({before, all.gained[0]});
        }
    }
    const bool has_full_partner = is_taken_over(*all.gained[0], Effect::skips_names, scene);
    if (all.lost.empty() && !has_full_partner) {
        slips.push_back({nullptr, all.gained[0]});
    }
}

void compare_others(Effect effect, Unpaired open, const SettingScene& scene, Slips& slips) {
    const Unpaired all = open;
    open.take_pairs(says_the_same);
    open.take_pairs(has_same_value);
    if (effect == Effect::picks_names) {
        compare_picked_names(all, open, scene, slips);
        return;
    }
    for (const Setting* before : open.lost) {
        if (effect == Effect::demands ||
            (effect == Effect::registers && is_unregistered(*before, open.gained, scene.roles))) {
            slips.push_back({before});
        }
    }
    // To ignore a failure twice is no worse than once.
    const auto was_so = [&](const Setting* after) {
        return after->tool.empty() &&
               std::ranges::count(all.lost, after->value, &Setting::value) > 0;
    };
    for (const Setting* after : open.gained) {
        if (effect != Effect::demands && effect != Effect::registers && !was_so(after) &&
            !is_taken_over(*after, Effect::picks_names, scene)) {
            slips.push_back({nullptr, after});
        }
    }
}

}  // namespace

Slips find_slips(const Settings& base, const Settings& head, const SettingScene& scene) {
    using enum Effect;
    Slips slips = scene.tool.empty() ? Slips() : find_lost_files(base, head, scene);
    for (const Effect effect :
         {skips_names, picks_names, registers, stops_tests, condition, ignores_failure, demands}) {
        compare_others(effect, {with_effect(base, effect, scene), with_effect(head, effect, scene)},
                       scene, slips);
    }
    for (const Effect effect : {retries, timeout, tolerance, coverage}) {
        Unpaired open{with_effect(base, effect, scene), with_effect(head, effect, scene)};
        open.take_pairs(says_the_same);
        compare_amounts(std::move(open), scene, slips);
    }
    return slips;
}

bool is_laxer(Effect effect, double amount, double other) {
    return effect == Effect::coverage ? amount < other : amount > other;
}

}  // namespace specgate::inline loosening
