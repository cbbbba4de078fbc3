#include "support/unicode.h"

#include <algorithm>

namespace specgate {
namespace {

using namespace std::string_view_literals;

enum class ByteOrder { little, big };

bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

// The length of the valid UTF-8 sequence of several bytes that starts `text`, or 0.
size_t sequence_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const size_t length = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length ||
        !std::ranges::all_of(text.substr(1, length - 1), is_continuation)) {
        return 0;
    }
    const auto second = static_cast<unsigned char>(text[1]);
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool unassignable = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
    return overlong || unassignable ? 0 : length;
}

char32_t code_unit(std::string_view bytes, ByteOrder order) {
    char32_t unit = 0;
    for (size_t index = 0; index < bytes.size(); ++index) {
        const char byte = bytes[order == ByteOrder::big ? index : bytes.size() - 1 - index];
        unit = unit << 8 | static_cast<unsigned char>(byte);
    }
    return unit;
}

std::string from_wide(std::string_view bytes, size_t width, ByteOrder order) {
    std::string text;
    for (size_t at = 0; at + width <= bytes.size(); at += width) {
        char32_t character = code_unit(bytes.substr(at, width), order);
        if (character >= 0xD800 && character < 0xDC00 && at + 2 * width <= bytes.size()) {
            at += width;
            const char32_t low = code_unit(bytes.substr(at, width), order);
            character = 0x10000 + ((character & 0x3FF) << 10) + (low & 0x3FF);
        }
        append_utf8(text, character);
    }
    return text;
}

// Without a BOM, the zero bytes around a first ASCII character tell the encoding.
std::string to_utf8(std::string_view bytes) {
    if (bytes.size() < 4) {
        return std::string(bytes);
    }
    if (bytes.starts_with("\0\0"sv)) {
        return from_wide(bytes, 4, ByteOrder::big);
    }
    if (bytes.substr(2, 2) == "\0\0"sv) {
        return from_wide(bytes, 4, ByteOrder::little);
    }
    if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') {
        return from_wide(bytes, 2, ByteOrder::big);
    }
    if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') {
        return from_wide(bytes, 2, ByteOrder::little);
    }
    return std::string(bytes);
}

}  // namespace

void append_utf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    const int tail = character < 0x800 ? 1 : (character < 0x10000 ? 2 : 3);
    text += static_cast<char>((0xFF80 >> tail) | (character >> (6 * tail)));
    for (int index = tail - 1; index >= 0; --index) {
        text += static_cast<char>(0x80 | ((character >> (6 * index)) & 0x3F));
    }
}

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

size_t character_count(std::string_view text) {
    return text.size() - static_cast<size_t>(std::ranges::count_if(
                             text, [](char byte) { return is_continuation(byte); }));
}

size_t find_invalid_utf8(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
        const size_t length = is_ascii(text[at]) ? 1 : sequence_length(text.substr(at));
        if (length == 0) {
            return at;
        }
        at += length;
    }
    return std::string_view::npos;
}

std::string repair_utf8(std::string_view text) {
    std::string repaired;
    for (size_t at = 0; (at = find_invalid_utf8(text)) != std::string_view::npos;) {
        repaired += text.substr(0, at);
        append_utf8(repaired, static_cast<unsigned char>(text[at]));
        text.remove_prefix(at + 1);
    }
    return repaired += text;
}

std::string decode_text(std::string_view bytes) {
    const std::string wide = to_utf8(bytes);
    std::string text;
    text.reserve(wide.size());
    for (size_t at = wide.starts_with("\xEF\xBB\xBF") ? 3 : 0; at < wide.size(); ++at) {
        if (wide[at] != '\r') {
            text += wide[at];
        } else if (wide[at + 1] != '\n') {
            text += '\n';
        }
    }
    return text;
}

}  // namespace specgate
