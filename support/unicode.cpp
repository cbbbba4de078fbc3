#include "support/unicode.h"

#include <algorithm>
#include <iterator>

#include <utf8.h>

namespace specgate {
namespace {

using namespace std::string_view_literals;

enum class ByteOrder { little, big };

template <typename Unit>
std::basic_string<Unit> code_units(std::string_view bytes, ByteOrder order) {
    constexpr size_t width = sizeof(Unit);
    std::basic_string<Unit> units(bytes.size() / width, 0);
    for (size_t at = 0; at < units.size() * width; ++at) {
        const size_t rank = order == ByteOrder::little ? at % width : width - 1 - at % width;
        units[at / width] |= static_cast<Unit>(static_cast<unsigned char>(bytes[at])) << 8 * rank;
    }
    return units;
}

// As in YAML and JSON, a BOM or the zero bytes around a first ASCII character tell the encoding.
std::string to_utf8(std::string_view bytes) try {
    if (bytes.size() < 4) {
        return std::string(bytes);
    }
    if (bytes.starts_with("\0\0"sv)) {
        return utf8::utf32to8(code_units<char32_t>(bytes, ByteOrder::big));
    }
    if (bytes.substr(2, 2) == "\0\0"sv) {
        return utf8::utf32to8(code_units<char32_t>(bytes, ByteOrder::little));
    }
    if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') {
        return utf8::utf16to8(code_units<char16_t>(bytes, ByteOrder::big));
    }
    if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') {
        return utf8::utf16to8(code_units<char16_t>(bytes, ByteOrder::little));
    }
    return std::string(bytes);
} catch (const utf8::exception&) {
    return std::string(bytes);  // It only began like text.
}

}  // namespace

void append_utf8(std::string& text, char32_t character) {
    utf8::unchecked::append(character, std::back_inserter(text));
}

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

size_t character_count(std::string_view text) {
    return text.size() - static_cast<size_t>(std::ranges::count_if(
                             text, [](char byte) { return is_continuation(byte); }));
}

size_t find_invalid_utf8(std::string_view text) {
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    // Most text is ASCII, and the library takes much longer to get through that.
    const char* const last = text.data() + text.size();
    for (const char* end = text.data(); end != last;) {
        const char* start = std::find_if_not(end, last, is_ascii);
        end = std::find_if(start, last, is_ascii);
        if (const char* invalid = utf8::find_invalid(start, end); invalid != end) {
            return static_cast<size_t>(invalid - text.data());
        }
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
    std::string text = to_utf8(bytes);
    text.erase(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    size_t kept = std::min(text.find('\r'), text.size());
    for (size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text[at + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
    return text;
}

}  // namespace specgate
