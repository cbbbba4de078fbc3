#include "runner/last_words.h"

#include <algorithm>

#include "support/text.h"
#include "support/unicode.h"

namespace specgate {

std::string quote_output(std::string_view output) {
    constexpr size_t quoted_lines = 20;
    if (trim(output).empty()) {
        return "";
    }
    const std::vector<std::string> lines = split(trim(output), '\n');
    std::string quoted = "\nIts output ends:";
    for (size_t index = lines.size() - std::min(lines.size(), quoted_lines); index < lines.size();
         ++index) {
        quoted += "\n  " + abbreviate(repair_utf8(lines[index]), 400);
    }
    return quoted;
}

}  // namespace specgate
