#include "support/spelling.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "support/text.h"

namespace specgate {
namespace {

constexpr size_t min_stem = 3;
constexpr size_t max_length = 100;

// "readyTimeout", "ready_timeout" and "--ready-timeout" have the same letters.
std::string letters_of(std::string_view word) {
    return replace_all(replace_all(lowercase(word.substr(0, max_length)), "-", ""), "_", "");
}

// A slip adds, drops or replaces a letter, or swaps two neighbours.
size_t count_slips(const std::string& from, const std::string& to) {
    std::vector<std::vector<size_t>> slips(from.size() + 1, std::vector<size_t>(to.size() + 1));
    std::iota(slips[0].begin(), slips[0].end(), 0);
    for (size_t row = 1; row <= from.size(); ++row) {
        slips[row][0] = row;
        for (size_t column = 1; column <= to.size(); ++column) {
            const size_t replacing = from[row - 1] == to[column - 1] ? 0 : 1;
            size_t least = std::min({slips[row - 1][column] + 1, slips[row][column - 1] + 1,
                                     slips[row - 1][column - 1] + replacing});
            if (row > 1 && column > 1 && from[row - 1] == to[column - 2] &&
                from[row - 2] == to[column - 1]) {
                least = std::min(least, slips[row - 2][column - 2] + 1);
            }
            slips[row][column] = least;
        }
    }
    return slips.back().back();
}

// Nothing if the two are too far apart for one to be meant for the other.
std::optional<size_t> gap_between(const std::string& written, const std::string& known) {
    const size_t slips = count_slips(written, known);
    const auto [shorter, longer] = std::minmax({written.size(), known.size()});
    const bool shares_stem =
        shorter >= min_stem && written.compare(0, shorter, known, 0, shorter) == 0;
    return slips <= longer / 3 || shares_stem ? std::optional(slips) : std::nullopt;
}

}  // namespace

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known) {
    const std::string* nearest = nullptr;
    size_t least = std::string::npos;
    for (const std::string& candidate : known) {
        const std::optional<size_t> gap = gap_between(letters_of(word), letters_of(candidate));
        if (gap && *gap < least && candidate != word) {
            nearest = &candidate;
            least = *gap;
        }
    }
    return nearest == nullptr ? "" : "; did you mean `" + *nearest + "`?";
}

}  // namespace specgate
