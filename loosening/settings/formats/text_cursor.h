// Takes a text apart from its start, and counts the lines on the way.
#pragma once

#include <algorithm>
#include <string_view>

namespace specgate::inline loosening {

class TextCursor {
protected:
    TextCursor(std::string_view text, int first_line) : rest_(text), line_(first_line) {}

    // At most `count` bytes.
    std::string_view take(size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    std::string_view rest_;
    int line_;
};

}  // namespace specgate::inline loosening
