#include "assertions/model/source_line.h"

#include "assertions/model/lists.h"
#include "support/text.h"

namespace specgate::inline assertions {

bool reads_alike(const SourceLine& first, const SourceLine& second) {
    return trim(first.text) == trim(second.text);
}

int last_number_of(const SourceLine& line) {
    return line.number + static_cast<int>(std::ranges::count(line.text, '\n'));
}

std::string one_line(const SourceLine& line) {
    constexpr size_t longest_line = 200;
    const auto trimmed = [](const std::string& piece) { return std::string(trim(piece)); };
    return abbreviate(join(transformed(split(line.text, '\n'), trimmed), " "), longest_line);
}

}  // namespace specgate::inline assertions
