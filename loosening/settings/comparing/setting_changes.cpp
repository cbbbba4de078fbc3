// Compares the settings of one tool, or of one run, across the sides.
#include "loosening/settings/comparing/setting_changes.h"

#include <algorithm>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/finding/unpaired.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline loosening {
namespace {

// Whether a test that a build file no longer lists is lost. It is not if it went with its file, or
// gave way to one of `gained` where no file tells them apart.
bool is_unregistered(const Setting& before, const std::vector<const Setting*>& gained,
                     const FileRoles& roles) {
    const auto speaks_of_tests = [](const std::string& text) {
        return has_word(text, "test tests testing gtest unittest");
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
           (is_command || std::ranges::any_of(roles.change.files, is_named));
}

using OpenSettings = Unpaired<Setting>;  // All of one effect.

bool says_the_same(const Setting& before, const Setting& after) {
    return before.key == after.key && before.value == after.value;
}

bool has_same_key(const Setting& before, const Setting& after) {
    return before.key == after.key;
}

// In CMake, a switch such as DISABLED has no value, and only its key tells which test it is for.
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
    const auto is_the_same = [&](const Setting& own) {
        const bool is_for_tool = own.tool == setting.tool || own.tool == "coverage";
        return own.effect == setting.effect && is_for_tool && has_same_last_word(own, setting);
    };
    const Setting* set =
        context.inherited == nullptr ? nullptr : find_first(*context.inherited, is_the_same);
    return set != nullptr ? set->amount : setting.usual;
}

void compare_amounts(OpenSettings open, const SettingContext& context, WeakerSettings& weakenings) {
    open.take_pairs(says_the_same);
    for (const auto likeness : {has_same_key, has_same_last_word}) {
        for (const auto& [before, after] : open.take_pairs(likeness)) {
            if (is_laxer(after->effect, after->amount, before->amount)) {
                weakenings.push_back({before, after});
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

void compare_picked_names(const OpenSettings& all, const OpenSettings& open,
                          const SettingContext& context, WeakerSettings& weakenings) {
    if (all.gained.empty()) {
        return;
    }
    for (const Setting* before : open.lost) {
        // A shorter pattern still picks what a longer one did.
        const auto keeps = [&](const Setting* after) {
            return before->value.starts_with(replace_all(after->value, "*", ""));
        };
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

void compare_others(SettingEffect effect, OpenSettings open, const SettingContext& context,
                    WeakerSettings& weakenings) {
    const OpenSettings all = open;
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
         {skips_names, picks_names, registers, stops_tests, condition, ignores_failure, demands,
          retries, timeout, tolerance, coverage}) {
        const auto counts = [&](const Setting& one) {
            return one.effect == effect && (!context.tool.empty() || one.tool.empty());
        };
        const OpenSettings open{pointers_to(base, counts), pointers_to(head, counts)};
        if (has_amount(effect)) {
            compare_amounts(open, context, weakenings);
        } else {
            compare_others(effect, open, context, weakenings);
        }
    }
    return weakenings;
}

bool is_laxer(SettingEffect effect, double amount, double other) {
    return effect == SettingEffect::coverage ? amount < other : amount > other;
}

}  // namespace specgate::inline loosening
