#include "contracts/http/charsets.h"

#include <cstdint>

#include <iconv.h>

#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

struct Recoded {
    bool knows_charsets = false;
    std::optional<std::string> text;
};

Recoded recode(std::string bytes, const std::string& from, const std::string& to) {
    constexpr size_t max_growth = 4;
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return {};
    }
    std::string text((bytes.size() + 1) * max_growth, '\0');
    char* input = bytes.data();
    char* output = text.data();
    size_t unread = bytes.size();
    size_t room = text.size();
    iconv(converter, &input, &unread, &output, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return {true, unread == 0 ? std::optional(std::move(text)) : std::nullopt};
}

}  // namespace

std::optional<std::string> decode_charset(const std::string& bytes, const std::string& charset) {
    const bool has_utf8_mark = bytes.starts_with("\xEF\xBB\xBF");
    if (charset.empty() || lowercase(charset).starts_with("utf") || has_utf8_mark) {
        std::string text = decode_text(bytes);
        return find_invalid_utf8(text) == std::string::npos ? std::optional(std::move(text))
                                                            : std::nullopt;
    }
    const Recoded recoded = recode(bytes, charset, "UTF-8");
    if (!recoded.knows_charsets) {
        return decode_text(repair_utf8(bytes));
    }
    return recoded.text ? std::optional(decode_text(*recoded.text)) : std::nullopt;
}

std::string encode_charset(const std::string& text, const std::string& charset) {
    return charset.empty() ? text : recode(text, "UTF-8", charset).text.value_or(text);
}

}  // namespace specgate::inline contracts
