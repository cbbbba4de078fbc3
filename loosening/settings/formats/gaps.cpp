#include "loosening/settings/formats/gaps.h"

#include <algorithm>

#include "support/text.h"

namespace specgate::inline loosening {

std::vector<Gap> gaps_in(const reading::Syntax& syntax, std::string_view source) {
    if (syntax.root.kind.empty() || syntax.root.holds("too_deep")) {
        return {{std::string(source), 1}};  // The parser gave up.
    }
    std::vector<Gap> gaps;
    const auto lines = syntax.errors.empty() ? std::vector<std::string>() : split(source, '\n');
    for (const reading::Node& error : syntax.errors) {
        const int end = std::min(error.last_line, static_cast<int>(lines.size()));
        const int start = std::min(error.line - 1, end);
        gaps.push_back({join({lines.begin() + start, lines.begin() + end}, "\n"), error.line});
    }
    return gaps;
}

}  // namespace specgate::inline loosening
