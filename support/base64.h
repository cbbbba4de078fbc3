// Bytes as base64 text, and back.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace specgate {

std::string base64(std::string_view bytes);

// Nothing unless the text is base64 with its padding.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace specgate
