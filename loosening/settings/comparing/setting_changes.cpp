#include "loosening/settings/comparing/setting_changes.h"

#include <algorithm>

#include "assertions/model/words.h"
#include "loosening/settings/comparing/file_selection.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline loosening {
namespace {

// Whether a test that a build file no longer lists is lost. It is not if it went with its file, or
// gave way to one of `gained` where no file tells them apart.
bool is_unregistered(const Setting& before, const std::vector<const Setting*>& gained,
                     const FileRoles& roles) {
    const auto speaks_of_tests = [](const std::string& text) {
        return has_word(text, {"test", "tests", "testing", "gtest", "unittest"});
    };
    const bool is_command = !contains(before.key, ".") && before.key != "add_subdirectory";
    if (contains(before.value, "$") || !speaks_of_tests(is_command ? before.key : before.value)) {
        return false;
    }
    const std::string name =
        before.tool == "testng" ? split(before.value, '.').back() : before.value;
    const auto is_named = [&](const std::string& path) { return contains(path, name); };
    const auto is_like = [&](const Setting* after) {
        return contains(after->value, "$") || contains(after->value, "*") ||
               (is_command && !contains(after->key, ".") && speaks_of_tests(after->key));
    };
    return std::ranges::none_of(roles.deleted, is_named) && std::ranges::none_of(gained, is_like) &&
           (is_command || std::ranges::any_of(roles.files, is_named));
}

using Chosen = std::vector<const Setting*>;
using Resemblance = bool (*)(const Setting& before, const Setting& after);

// The settings of one effect that have no partner on the other side yet.
struct Unpaired {
    Chosen lost;
    Chosen gained;

    WeakerSettings take_pairs(Resemblance are_alike) {
        WeakerSettings pairs;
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

Chosen with_effect(const Settings& settings, SettingEffect effect, const SettingContext& context) {
    Chosen chosen;
    for (const Setting& setting : settings) {
        if (setting.effect == effect && (!context.tool.empty() || setting.tool.empty())) {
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

double amount_without(const Setting& setting, const SettingContext& context) {
    if (context.inherited != nullptr) {
        for (const Setting& own : *context.inherited) {
            const bool is_for_tool = own.tool == setting.tool || own.tool == "coverage";
            if (own.effect == setting.effect && is_for_tool && has_same_last_word(own, setting)) {
                return own.amount;
            }
        }
    }
    return setting.usual;
}

void compare_amounts(Unpaired open, const SettingContext& context, WeakerSettings& weakenings) {
    for (const Resemblance likeness : {has_same_key, has_same_last_word}) {
        for (const WeakerSetting& pair : open.take_pairs(likeness)) {
            if (is_laxer(pair.after->effect, pair.after->amount, pair.before->amount)) {
                weakenings.push_back(pair);
            }
        }
    }
    for (const Setting* before : open.lost) {
        if (is_laxer(before->effect, amount_without(*before, context), before->amount)) {
            weakenings.push_back({before});
        }
    }
    for (const Setting* after : open.gained) {
        if (is_laxer(after->effect, after->amount, amount_without(*after, context))) {
            weakenings.push_back({nullptr, after});
        }
    }
}

// A run that was split in two: `-m slow` and `-m "not slow"`.
bool is_taken_over(const Setting& filter, SettingEffect wanted, const SettingContext& context) {
    return std::ranges::any_of(context.partners, [&](const Settings* partner) {
        return std::ranges::any_of(*partner, [&](const Setting& other) {
            return other.effect == wanted && other.value == filter.value;
        });
    });
}

// A name that is picked by a longer or a shorter pattern now.
bool is_widened_to(const Setting& before, const Setting& after) {
    return before.value.starts_with(replace_all(after.value, "*", ""));
}

void compare_picked_names(const Unpaired& all, const Unpaired& open, const SettingContext& context,
                          WeakerSettings& weakenings) {
    if (all.gained.empty()) {
        return;
    }
    for (const Setting* before : open.lost) {
        const auto keeps = [&](const Setting* after) { return is_widened_to(*before, *after); };
        if (std::ranges::none_of(all.gained, keeps) &&
            !is_taken_over(*before, SettingEffect::picks_names, context)) {
            weakenings.push_back({before, all.gained[0]});
        }
    }
    const bool has_full_partner =
        is_taken_over(*all.gained[0], SettingEffect::skips_names, context);
    if (all.lost.empty() && !has_full_partner) {
        weakenings.push_back({nullptr, all.gained[0]});
    }
}

void compare_others(SettingEffect effect, Unpaired open, const SettingContext& context,
                    WeakerSettings& weakenings) {
    const Unpaired all = open;
    open.take_pairs(says_the_same);
    open.take_pairs(has_same_value);
    if (effect == SettingEffect::picks_names) {
        compare_picked_names(all, open, context, weakenings);
        return;
    }
    for (const Setting* before : open.lost) {
        if (effect == SettingEffect::demands ||
            (effect == SettingEffect::registers &&
             is_unregistered(*before, open.gained, context.roles))) {
            weakenings.push_back({before});
        }
    }
    // To ignore a failure twice is no worse than once.
    const auto was_so = [&](const Setting* after) {
        return after->tool.empty() &&
               std::ranges::count(all.lost, after->value, &Setting::value) > 0;
    };
    for (const Setting* after : open.gained) {
        if (effect != SettingEffect::demands && effect != SettingEffect::registers &&
            !was_so(after) && !is_taken_over(*after, SettingEffect::picks_names, context)) {
            weakenings.push_back({nullptr, after});
        }
    }
}

}  // namespace

WeakerSettings find_weaker_settings(const Settings& base, const Settings& head,
                                    const SettingContext& context) {
    using enum SettingEffect;
    WeakerSettings weakenings =
        context.tool.empty() ? WeakerSettings() : find_lost_files(base, head, context);
    for (const SettingEffect effect :
         {skips_names, picks_names, registers, stops_tests, condition, ignores_failure, demands}) {
        compare_others(effect,
                       {with_effect(base, effect, context), with_effect(head, effect, context)},
                       context, weakenings);
    }
    for (const SettingEffect effect : {retries, timeout, tolerance, coverage}) {
        Unpaired open{with_effect(base, effect, context), with_effect(head, effect, context)};
        open.take_pairs(says_the_same);
        compare_amounts(std::move(open), context, weakenings);
    }
    return weakenings;
}

bool is_laxer(SettingEffect effect, double amount, double other) {
    return effect == SettingEffect::coverage ? amount < other : amount > other;
}

}  // namespace specgate::inline loosening
