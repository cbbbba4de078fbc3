#include "loosening/settings/rules/amounts.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>

#include "support/text.h"
#include "support/words.h"

namespace specgate::inline loosening {
namespace {

const std::map<std::string, double, std::less<>> milliseconds_in = {
    {"ms", 1},   {"millis", 1}, {"s", 1e3},        {"sec", 1e3},  {"seconds", 1e3},
    {"m", 60e3}, {"min", 60e3}, {"minutes", 60e3}, {"h", 3600e3}, {"hours", 3600e3},
};

// "1h30m" is a sum.
std::optional<double> read_factor(const std::string& text, double unit) {
    std::optional<double> sum;
    const char* rest = text.c_str();
    while (std::isdigit(static_cast<unsigned char>(*rest)) != 0 || *rest == '-' || *rest == '.') {
        char* end = nullptr;
        const double number = std::strtod(rest, &end);
        if (end == rest) {
            break;
        }
        std::string suffix;
        for (rest = end; std::isalpha(static_cast<unsigned char>(*rest)) != 0; ++rest) {
            suffix += *rest;
        }
        const auto named = milliseconds_in.find(suffix);
        sum = sum.value_or(0) + number * (named != milliseconds_in.end() ? named->second : unit);
    }
    return sum;
}

std::optional<double> read_product(const std::string& text, double unit) {
    std::optional<double> product;
    for (const std::string& part : split(text, '*')) {
        if (const std::optional<double> factor = read_factor(part, product ? 1 : unit)) {
            product = product.value_or(1) * *factor;
        }
    }
    return product;
}

}  // namespace

std::optional<double> amount_in(const std::string& text, double unit) {
    std::string choices = text.substr(text.find('?') + 1);
    std::erase_if(choices, [](char letter) { return letter == ' ' || letter == '_'; });
    std::ranges::replace_if(
        choices, [](char letter) { return letter == '?' || letter == '|'; }, ':');
    std::optional<double> largest;
    for (const std::string& choice : split(choices, ':')) {
        largest = std::max(largest, read_product(choice, unit));
    }
    return largest;
}

double unit_named_by(const std::string& key, double unit) {
    const std::vector<std::string> words = split_words(key);
    const auto named = words.empty() ? milliseconds_in.end() : milliseconds_in.find(words.back());
    return named != milliseconds_in.end() ? named->second : unit;
}

}  // namespace specgate::inline loosening
