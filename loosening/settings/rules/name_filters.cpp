#include "loosening/settings/rules/name_filters.h"

#include <algorithm>
#include <utility>

#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// In GoogleTest's filter, all after the hyphen is skipped.
std::string with_plain_negations(const Setting& filter) {
    std::string text = filter.value;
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

class FilterReader {
public:
    FilterReader(const Setting& filter, Settings& settings)
        : filter_(filter), settings_(settings), first_(settings.size()) {}

    void read(const std::string& word) {
        if (is_one_of(word, {"not", "-"})) {
            is_negated_ = !is_negated_;
        } else if (word == "unlike") {
            settings_.resize(std::max(first_, last_name_));  // That was the property's name.
            is_negated_ = true;
        } else if (word == "not_all") {
            groups_.back() = true;
        } else if (word == "(") {
            groups_.push_back(groups_.back() != std::exchange(is_negated_, false));
        } else if (word == ")") {
            groups_.resize(std::max<size_t>(1, groups_.size() - 1));
        } else if (is_one_of(word, {"and", "&", "or", "|", ",", "+"})) {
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
        if (is_one_of(name, {"test", "all", "binary", "package"}) && contains(filter_.value, "(")) {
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

}  // namespace

void add_name_filter(const Setting& filter, Settings& settings) {
    Setting padded = filter;
    padded.value = " " + filter.value;
    FilterReader reader(filter, settings);
    for (const std::string& word : split(with_plain_negations(padded), ' ')) {
        reader.read(word);
    }
}

}  // namespace specgate::inline loosening
