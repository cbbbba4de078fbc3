#include "loosening/settings/rules/rule.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "assertions/frameworks/time_units.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline loosening {
namespace {

// In GoogleTest's filter, all after the hyphen is skipped.
std::string with_plain_negations(const Setting& filter) {
    std::string text = " " + filter.value;
    if (contains(lowercase(filter.key), "gtest") || filter.key.ends_with("TEST_FILTER")) {
        const size_t hyphen = text.find('-');
        text = hyphen == text.npos ? text : text.replace(hyphen, 1, " not (") + ")";
        text = replace_all(text, ":", " ");
    }
    for (const char* negation : {"!=", "!~", "?!"}) {
        text = replace_all(text, negation, negation[0] == '?' ? " not_all " : " unlike ");
    }
    for (const char* mark : {"(", ")", "|", "&", ","}) {
        text = replace_all(text, mark, std::string(" ").append(mark).append(" "));
    }
    return replace_all(replace_all(text, "!", " not "), " ~", " not ");
}

// Appends one setting for each name in `filter.value`, such as "api and not slow", "a|b", "~slow",
// "Category!=Slow" or "*-Flaky.*". Where the filter itself skips, each name does the opposite.
class FilterReader {
public:
    FilterReader(const Setting& filter, Settings& settings)
        : filter_(filter), settings_(settings), first_(settings.size()) {}

    void read(const std::string& word) {
        if (is_listed(word, "not -")) {
            is_negated_ = !is_negated_;
        } else if (word == "unlike") {
            settings_.resize(std::max(first_, last_name_));  // Drops `Tag` of `Tag!=Slow`.
            is_negated_ = true;
        } else if (word == "not_all") {
            groups_.back() = true;
        } else if (word == "(") {
            groups_.push_back(groups_.back() != std::exchange(is_negated_, false));
        } else if (word == ")") {
            groups_.resize(std::max<size_t>(1, groups_.size() - 1));
        } else if (is_listed(word, "and & or | , +")) {
            narrows_ = word == "and" || word == "&";
        } else if (word.find_first_not_of("^$.*") != std::string::npos) {
            add(word);
        } else if (word == "^$") {
            add("no name");
        }
    }

private:
    void add(const std::string& name) {
        // Rust's `test(slow)` and `all()` say what kind of name follows.
        if (is_listed(name, "test all binary package") && contains(filter_.value, "(")) {
            groups_.back() = groups_.back() != std::exchange(is_negated_, false);
            return;
        }
        Setting setting = filter_;
        const bool is_reversed = groups_.back() != std::exchange(is_negated_, false);
        const bool skips = (filter_.effect == SettingEffect::skips_names) != is_reversed;
        const bool is_second_demand = !skips && narrows_ && has_pick_;
        setting.effect =
            skips || is_second_demand ? SettingEffect::skips_names : SettingEffect::picks_names;
        setting.value = is_second_demand ? "all but " + name : name;
        has_pick_ = has_pick_ || !skips;
        last_name_ = settings_.size();
        settings_.push_back(std::move(setting));
    }

    const Setting& filter_;
    Settings& settings_;
    size_t first_;
    size_t last_name_ = 0;
    std::vector<bool> groups_{false};  // Whether each open bracket is negated.
    bool is_negated_ = false;
    bool narrows_ = false;
    bool has_pick_ = false;
};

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

void apply_rule(const SettingRule& rule, Setting written, Settings& settings) {
    written.effect = rule.effect;
    if (has_amount(rule.effect)) {
        add_amount(rule, std::move(written), settings);
    } else if (rule.form == ValueForm::filter) {
        FilterReader reader(written, settings);
        for (const std::string& word : split(with_plain_negations(written), ' ')) {
            reader.read(word);
        }
    } else if (rule.form == ValueForm::when_on || rule.form == ValueForm::when_off) {
        // A switch whose value is a variable, such as `${skipTests}`, counts as neither on nor off.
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
    return is_listed(lowercase(trim(value)), "false 0 no off none null never");
}

}  // namespace specgate::inline loosening
