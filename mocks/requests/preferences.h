// What a request asks of the mock itself, in the Prefer header or in Prism's "__code" parameters.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "contracts/http/http.h"

namespace specgate::mocks {

struct Preferences {
    int code = 0;
    std::string example;
    std::optional<bool> is_dynamic;
    std::optional<std::string> seed;
    std::chrono::milliseconds delay{0};
};

// Unknown preferences are the API's own. Throws a Refusal for a known one with a bad value.
Preferences read_preferences(const HttpRequest& request);

// A whole number in the range, or nothing.
std::optional<int> read_number(std::string_view text, int least, int most);

constexpr int max_delay_ms = 3'600'000;

}  // namespace specgate::mocks
