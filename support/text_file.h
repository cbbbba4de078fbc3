// Large files as text, and their lines.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace specgate {

// Whether decode_text() would change anything.
bool needs_decoding(std::string_view bytes);

// As decode_text() gives it, but without a copy where the file is in that form already.
std::string read_text(const std::filesystem::path& path);

// Without their line breaks. A final break starts no further line.
std::vector<std::string_view> lines_in(std::string_view text);

// The number of spaces and tabs that the line starts with.
size_t indent_of(std::string_view line);

}  // namespace specgate
