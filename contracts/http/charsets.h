// Text in the character set that a media type or an XML declaration names.
#pragma once

#include <optional>
#include <string>

namespace specgate::inline contracts {

// As UTF-8 with LF line ends. UTF-16 and UTF-32 are recognised by their bytes, an empty `charset`
// is UTF-8, and an unknown one Latin-1. Nothing if the bytes are not of the charset.
std::optional<std::string> decode_charset(const std::string& bytes, const std::string& charset);

// The UTF-8 text in that charset; or as it is, if it cannot be.
std::string encode_charset(const std::string& text, const std::string& charset);

}  // namespace specgate::inline contracts
