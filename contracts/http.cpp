#include "contracts/http.h"

#include <algorithm>

#include "support/text.h"

namespace specgate {

bool is_success(int status) {
    return status >= 200 && status < 300;
}

std::optional<std::string> find_header(const std::vector<Header>& headers, std::string_view name) {
    std::vector<std::string> values;
    for (const Header& header : headers) {
        if (lowercase(header.name) == lowercase(name)) {
            values.push_back(header.value);
        }
    }
    return values.empty() ? std::nullopt : std::optional(join(values, ", "));
}

std::string placeholder_for(std::string_view name) {
    return std::string(placeholder_mark) + variable_name(name) + "~";
}

bool is_sendable(const Header& header) {
    const auto breaks_name = [](unsigned char byte) {
        return byte <= ' ' || byte == ':' || byte > '~';
    };
    const auto breaks_value = [](unsigned char byte) { return byte < ' ' && byte != '\t'; };
    return !header.name.empty() && std::ranges::none_of(header.name, breaks_name) &&
           std::ranges::none_of(header.value, breaks_value);
}

}  // namespace specgate
