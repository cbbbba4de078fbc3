// UTF-8, and files in the encodings that editors save.
#pragma once

#include <string>
#include <string_view>

namespace specgate {

void append_utf8(std::string& text, char32_t character);

// Whether the byte is a later one of a UTF-8 character.
bool is_continuation(char byte);

// The number of characters in valid UTF-8.
size_t character_count(std::string_view text);

// The offset of the first byte that is not valid UTF-8, or npos.
size_t find_invalid_utf8(std::string_view text);

// Reads each byte that is not valid UTF-8 as Latin-1.
std::string repair_utf8(std::string_view text);

// A file's bytes as UTF-8 with LF line ends and no BOM. UTF-16 and UTF-32 are recognised, with or
// without a BOM. Other bytes stay as they are, valid or not.
std::string decode_text(std::string_view bytes);

}  // namespace specgate
