#include "loosening/settings/rules/amounts.h"

#include <algorithm>
#include <cstdlib>

#include "assertions/frameworks/time_units.h"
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

}  // namespace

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

double unit_named_by(const std::string& key, double unit) {
    const std::vector<std::string> words = split_words(key);
    const auto seconds = words.empty() ? std::nullopt : reading::unit_named(words.back());
    return seconds ? *seconds * 1000 : unit;
}

}  // namespace specgate::inline loosening
