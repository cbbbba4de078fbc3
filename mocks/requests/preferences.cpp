#include "mocks/requests/preferences.h"

#include <charconv>
#include <map>

#include <fmt/format.h>

#include "contracts/http/read_parameters.h"
#include "contracts/http/target.h"
#include "mocks/requests/refusal.h"
#include "specs/documents/uri.h"
#include "specs/model/header_parts.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

std::map<std::string, std::string> choices_of(const HttpRequest& request) {
    std::map<std::string, std::string> wanted;
    const std::string header = find_header(request.headers, "Prefer").value_or("");
    for (const Attribute& attribute : attributes_of(header, ",;")) {
        wanted.emplace(attribute.name, attribute.value);
    }
    for (const Pair& pair : split_pairs(query_of(request.target), '&')) {
        if (pair.name.starts_with("__")) {
            wanted.emplace(pair.name.substr(2), percent_decode(pair.value));
        }
    }
    return wanted;
}

[[noreturn]] void refuse(const std::string& name, const std::string& value,
                         const std::string& expected) {
    throw refusal(
        400, "prefer", "header Prefer",
        fmt::format("Prefer has {}={}, expected {}", name, abbreviate(value, 60), expected));
}

int number_of(const std::string& name, const std::string& value, int least, int most) {
    const std::optional<int> number = read_number(value, least, most);
    if (!number) {
        refuse(name, value, fmt::format("a number from {} to {}", least, most));
    }
    return *number;
}

bool flag_of(const std::string& name, const std::string& value) {
    const std::string word = lowercase(value);
    if (!word.empty() && word != "true" && word != "false") {
        refuse(name, value, "true or false");
    }
    return word != "false";
}

}  // namespace

Preferences read_preferences(const HttpRequest& request) {
    Preferences preferences;
    for (const auto& [name, value] : choices_of(request)) {
        if (name == "code") {
            preferences.code = number_of(name, value, 200, 599);
        } else if (name == "example") {
            preferences.example = value;
        } else if (name == "dynamic") {
            preferences.is_dynamic = flag_of(name, value);
        } else if (name == "seed") {
            preferences.seed = value;
        } else if (name == "delay") {
            preferences.delay = std::chrono::milliseconds(number_of(name, value, 0, max_delay_ms));
        }
    }
    return preferences;
}

std::optional<int> read_number(std::string_view text, int least, int most) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool is_whole = error == std::errc() && end == text.end();
    return is_whole && least <= number && number <= most ? std::optional(number) : std::nullopt;
}

}  // namespace specgate::mocks
