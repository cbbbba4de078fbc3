#include "assertions/model/source_line.h"

#include "support/text.h"

namespace specgate::inline assertions {
namespace {

constexpr size_t longest_line = 200;

}  // namespace

bool reads_alike(const SourceLine& first, const SourceLine& second) {
    return trim(first.text) == trim(second.text);
}

std::string one_line(const SourceLine& line) {
    std::vector<std::string> pieces = split(line.text, '\n');
    for (std::string& piece : pieces) {
        piece = std::string(trim(piece));
    }
    return abbreviate(join(pieces, " "), longest_line);
}

}  // namespace specgate::inline assertions
