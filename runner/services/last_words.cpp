#include "runner/services/last_words.h"

#include <algorithm>
#include <span>

#include "support/text.h"
#include "support/text_file.h"
#include "support/unicode.h"

namespace specgate::inline runner {

std::string quote_output(std::string_view output) {
    constexpr size_t quoted_lines = 20;
    constexpr size_t max_line_length = 400;
    const std::vector<std::string_view> lines = lines_in(trim(output));
    std::string quoted = lines.empty() ? "" : "\nIts output ends:";
    for (const std::string_view line :
         std::span(lines).last(std::min(lines.size(), quoted_lines))) {
        quoted += "\n  " + abbreviate(repair_utf8(line), max_line_length);
    }
    return quoted;
}

}  // namespace specgate::inline runner
