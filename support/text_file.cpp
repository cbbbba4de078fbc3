#include "support/text_file.h"

#include <algorithm>

#include "support/files.h"
#include "support/unicode.h"

namespace specgate {

bool needs_decoding(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 4);
    return bytes.find('\r') != std::string_view::npos || decode_text(start) != start;
}

std::string read_text(const std::filesystem::path& path) {
    std::string bytes = read_file(path);
    return needs_decoding(bytes) ? decode_text(bytes) : std::move(bytes);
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
