#include "specs/documents/yaml_scalar.h"

#include <cctype>
#include <charconv>
#include <optional>

#include <nlohmann/json.hpp>

namespace specgate::inline specs {
namespace {

template <typename Number, typename... Base>
std::optional<Json> parse_whole(std::string_view text, Base... base) {
    Number number{};
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number, base...);
    return error == std::errc() && end == last ? std::optional<Json>(number) : std::nullopt;
}

std::optional<Json> read_number(std::string_view text) {
    if (text.starts_with("0x") || text.starts_with("0o")) {
        return parse_whole<std::uint64_t>(text.substr(2), text[1] == 'x' ? 16 : 8);
    }
    const bool is_signed = text.starts_with('+') || text.starts_with('-');
    const std::string_view digits = text.substr(is_signed ? 1 : 0);
    if (digits.find_first_of("0123456789.") != 0) {
        return std::nullopt;  // from_chars would take "inf" and "nan".
    }
    if (digits.starts_with('0') && digits.find_first_of("0123456789", 1) == 1) {
        return std::nullopt;
    }
    const bool is_negative = text.starts_with('-');
    auto integer =
        is_negative ? parse_whole<std::int64_t>(text) : parse_whole<std::uint64_t>(digits);
    return integer ? integer : parse_whole<double>(is_negative ? text : digits);
}

}  // namespace

Json read_plain_scalar(const std::string& text) {
    if (text == "true" || text == "True" || text == "TRUE") {
        return true;
    }
    if (text == "false" || text == "False" || text == "FALSE") {
        return false;
    }
    return read_number(text).value_or(text);
}

}  // namespace specgate::inline specs
