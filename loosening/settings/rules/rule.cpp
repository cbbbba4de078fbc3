#include "loosening/settings/rules/rule.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "assertions/frameworks/time_units.h"
#include "assertions/model/words.h"
#include "loosening/settings/rules/name_filters.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline loosening {
namespace {

// "30", "1h30m", "85%" or "30 seconds".
std::optional<double> read_amount(const std::string& text, double unit) {
    if (const std::optional<double> seconds = reading::seconds_in_text(text)) {
        return *seconds * 1000;
    }
    const bool is_number =
        text.find_first_of("0123456789") < 2 && contains("0123456789.-", text.substr(0, 1));
    return is_number ? std::optional(std::strtod(text.c_str(), nullptr) * unit) : std::nullopt;
}

// The largest that a text such as "${{ inputs.retries || 2 }}" can mean; nothing if it holds no
// number. Times are in milliseconds, and a bare number is `unit` times itself.
std::optional<double> amount_in(const std::string& text, double unit) {
    std::string choices = text.substr(text.find('?') + 1);
    std::erase_if(choices, [](char letter) { return letter == ' ' || letter == '_'; });
    std::ranges::replace_if(
        choices, [](char letter) { return letter == '?' || letter == '|'; }, ':');
    std::optional<double> largest;
    for (const std::string& choice : split(choices, ':')) {
        largest = std::max(largest, read_amount(choice, unit));
    }
    return largest;
}

// The unit of a key such as "timeout.Duration.ofMinutes", or else `unit`.
double unit_named_by(const std::string& key, double unit) {
    const std::vector<std::string> words = split_words(key);
    const auto seconds = words.empty() ? std::nullopt : reading::unit_named(words.back());
    return seconds ? *seconds * 1000 : unit;
}

// Splits at commas, semicolons and blanks, but keeps a glob such as "*.{js,ts}" whole.
std::vector<std::string> items_in(const std::string& list) {
    std::vector<std::string> items{""};
    int depth = 0;
    for (const char letter : list) {
        depth += (letter == '{' ? 1 : 0) - (letter == '}' ? 1 : 0);
        if (depth == 0 && contains(", \n;", {&letter, 1})) {
            items.emplace_back();
        } else {
            items.back() += letter;
        }
    }
    std::erase(items, "");
    return items;
}

void add_amount(const SettingRule& rule, Setting setting, Settings& settings) {
    const double unit = rule.form == ValueForm::seconds ? 1000 : 1;
    std::optional<double> amount = amount_in(setting.value, unit_named_by(setting.key, unit));
    if (!amount && rule.effect == SettingEffect::retries && !is_switched_off(setting.value)) {
        amount = 1;
    }
    if (!amount) {
        return;
    }
    setting.amount = *amount;
    if (rule.effect == SettingEffect::timeout && *amount <= 0) {
        setting.amount = unlimited;
    } else if (rule.effect == SettingEffect::coverage && *amount > 0 && *amount <= 1) {
        setting.amount *= 100;
    }
    setting.usual = rule.usual;
    if (rule.effect == SettingEffect::timeout && rule.usual == 0) {
        setting.usual = unlimited;
    }
    settings.push_back(std::move(setting));
}

// "!slow/**" among the picked files skips them, and "a.py::test_b" names a test.
void add_item(Setting setting, const std::string& item, Settings& settings) {
    setting.value = setting.tool == "dotnet" ? replace_all(item, "\\", "/") : item;
    const size_t name_start = std::min(item.find("::"), item.find('#'));
    if (setting.effect == SettingEffect::picks_files && item.starts_with('!')) {
        setting.effect = SettingEffect::skips_files;
        setting.value = item.substr(1);
    } else if (setting.effect == SettingEffect::picks_files && name_start != std::string::npos) {
        add_item(setting, item.substr(0, name_start), settings);
        setting.effect = SettingEffect::picks_names;
    } else if (setting.effect == SettingEffect::skips_files && name_start != std::string::npos) {
        setting.effect = SettingEffect::skips_names;
    }
    if (!setting.value.empty()) {
        settings.push_back(std::move(setting));
    }
}

}  // namespace

SettingRule::SettingRule(std::string tool_names, const std::string& name_pattern,
                         SettingEffect its_effect, ValueForm its_form, double usual_amount)
    : tools(std::move(tool_names)),
      names("(?i)(?:^|\\.)(?:" + name_pattern + ")$"),
      effect(its_effect),
      form(its_form),
      usual(usual_amount) {}

bool SettingRule::applies_to(std::string_view tool) const {
    return is_listed(tool, tools);
}

void apply_rule(const SettingRule& rule, Setting written, Settings& settings) {
    written.effect = rule.effect;
    if (has_amount(rule.effect)) {
        add_amount(rule, std::move(written), settings);
    } else if (rule.form == ValueForm::filter) {
        add_name_filter(written, settings);
    } else if (rule.form == ValueForm::when_on || rule.form == ValueForm::when_off) {
        // A switch that is handed in from outside, as `${skipTests}` is, says nothing itself.
        const bool is_off = is_switched_off(written.value) || written.value.starts_with('$');
        if (rule.form == ValueForm::when_on ? !is_off : is_switched_off(written.value)) {
            written.value.clear();
            settings.push_back(std::move(written));
        }
    } else {
        const std::string& value = written.value;
        for (const std::string& item :
             rule.form == ValueForm::list ? items_in(value) : std::vector{value}) {
            add_item(written, item, settings);
        }
    }
}

bool is_switched_off(std::string_view value) {
    return is_one_of(lowercase(trim(value)), {"false", "0", "no", "off", "none", "null", "never"});
}

}  // namespace specgate::inline loosening
