#include "support/text_file.h"

#include <algorithm>

#include "support/files.h"
#include "support/unicode.h"

namespace specgate {

std::string read_text(const std::filesystem::path& path) {
    std::string bytes = read_file(path);
    const std::string_view start = std::string_view(bytes).substr(0, 4);
    if (bytes.find('\r') == std::string::npos && decode_text(start) == start) {
        return bytes;
    }
    return decode_text(bytes);
}

std::vector<std::string_view> lines_in(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

size_t indent_of(std::string_view line) {
    return std::min(line.find_first_not_of(" \t"), line.size());
}

}  // namespace specgate
