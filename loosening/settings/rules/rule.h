// How the value of a key or an option is to be understood.
#pragma once

#include <string>
#include <string_view>

#include "assertions/model/words.h"
#include "loosening/settings/rules/setting.h"
#include "specs/schemas/pattern.h"

namespace specgate::inline loosening {

enum class ValueForm {
    one,        // A path, a name or an amount.
    list,       // Several, between commas or spaces.
    filter,     // An expression that picks some names and skips others: "not slow and api".
    when_on,    // A switch.
    when_off,   // A switch that has its effect when it is false.
    seconds,    // An amount of time, unless it names another unit.
    arguments,  // Of the tool's command line.
    script,     // Shell commands.
};

struct SettingRule {
    SettingRule(std::string tool_names, const std::string& name_pattern, SettingEffect its_effect,
                ValueForm its_form = ValueForm::one, double usual_amount = 0);

    bool applies_to(std::string_view tool) const { return is_listed(tool, tools); }

    std::string tools;  // With spaces between them.
    Pattern names;      // Ignores case.
    SettingEffect effect;
    ValueForm form;
    double usual;
};

// Appends the settings that `written` stands for, with the effect and amounts that it still lacks.
void apply_rule(const SettingRule& rule, Setting written, Settings& settings);

bool is_switched_off(std::string_view value);

// Every key that specgate knows, by its end in one of the tool's files. The first fitting row wins.
const std::vector<SettingRule>& key_rules();

// The same for options, by the name with its hyphens, or Maven's "-Dname".
const std::vector<SettingRule>& option_rules();

}  // namespace specgate::inline loosening
