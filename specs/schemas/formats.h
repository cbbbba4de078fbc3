// The values of `format` that are checked, and a sample of each. Any other format allows anything.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace specgate::inline specs {

bool text_has_format(std::string_view format, const std::string& text);

bool is_checked_format(std::string_view format);

struct NumberRange {
    long double least;
    long double most;
};

// For "int32" and its kind.
std::optional<NumberRange> range_of_format(std::string_view format);

// This many variants differ in every format. Further ones differ in those that name things.
constexpr int few_variants = 9;

// Times lie in the future, and rise with the first few variants.
std::optional<std::string> sample_of_format(std::string_view format, int variant);

}  // namespace specgate::inline specs
