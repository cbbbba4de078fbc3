#include "support/base64.h"

#include <algorithm>

#include <openssl/evp.h>

namespace specgate {
namespace {

using Codec = int (*)(unsigned char* output, const unsigned char* input, int size);

std::optional<std::string> apply_codec(Codec codec, std::string_view input) {
    // Enough for four digits from every three bytes, their padding and a final zero.
    std::string output(input.size() / 3 * 4 + 5, '\0');
    const int size =
        codec(reinterpret_cast<unsigned char*>(output.data()),
              reinterpret_cast<const unsigned char*>(input.data()), static_cast<int>(input.size()));
    return size < 0 ? std::nullopt : std::optional(output.substr(0, size));
}

}  // namespace

std::string base64(std::string_view bytes) {
    return apply_codec(EVP_EncodeBlock, bytes).value_or("");
}

std::optional<std::string> from_base64(std::string_view text) {
    const std::optional<std::string> bytes = apply_codec(EVP_DecodeBlock, text);
    // OpenSSL gives a zero byte for each sign of padding.
    const auto padding = static_cast<size_t>(std::ranges::count(text, '='));
    return bytes ? std::optional(bytes->substr(0, bytes->size() - padding)) : std::nullopt;
}

}  // namespace specgate
