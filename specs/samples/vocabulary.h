// The words and numbers that realistic samples are made of.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace specgate::inline specs {

// Both lists are separated by "|". Of the kinds whose ending fits a name, the longest wins.
struct TextKind {
    std::string_view endings;
    std::string_view choices;  // May hold {date}, {time}, {uuid}, {hex}, {words} and {n}.
};

struct NumberKind {
    std::string_view endings;
    double first = 0;
    double step = 1;
    std::uint32_t count = 1;
};

constexpr NumberKind any_number{"", 3, 2, 12};

std::span<const TextKind> texts_by_format();
std::span<const TextKind> texts_by_name();
std::span<const NumberKind> numbers_by_name();

// Parts of the names of times that follow others.
std::span<const std::string_view> words_of_later_times();

}  // namespace specgate::inline specs
