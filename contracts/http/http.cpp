#include "contracts/http/http.h"

#include <algorithm>

#include <strings.h>

#include "support/text.h"

namespace specgate::inline contracts {
namespace {

bool has_name(const Header& header, std::string_view name) {
    return header.name.size() == name.size() &&
           strncasecmp(header.name.data(), name.data(), name.size()) == 0;
}

}  // namespace

bool is_success(int status) {
    return status >= 200 && status < 300;
}

bool refuses_inputs(int status) {
    return status == 400 || status == 422;
}

std::optional<std::string> find_header(const std::vector<Header>& headers, std::string_view name) {
    std::optional<std::string> values;
    for (const Header& header : headers) {
        if (has_name(header, name)) {
            values = values ? *values + ", " + header.value : header.value;
        }
    }
    return values;
}

std::vector<std::string> header_lines(const std::vector<Header>& headers, std::string_view name) {
    std::vector<std::string> lines;
    for (const Header& header : headers) {
        if (has_name(header, name)) {
            lines.push_back(header.value);
        }
    }
    return lines;
}

std::string placeholder_for(std::string_view name) {
    return std::string(placeholder_mark) + variable_name(name) + "~";
}

std::optional<FoundPlaceholder> find_placeholder(std::string_view text) {
    const size_t start = text.find(placeholder_mark);
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    const size_t name_at = start + placeholder_mark.size();
    const size_t name_end = std::min(text.find('~', name_at), text.size());
    return FoundPlaceholder{start, std::min(name_end + 1, text.size()),
                            std::string(text.substr(name_at, name_end - name_at))};
}

bool is_sendable(const Header& header) {
    const auto breaks_name = [](unsigned char byte) {
        return byte <= ' ' || byte == ':' || byte > '~';
    };
    const auto breaks_value = [](unsigned char byte) { return byte < ' ' && byte != '\t'; };
    return !header.name.empty() && std::ranges::none_of(header.name, breaks_name) &&
           std::ranges::none_of(header.value, breaks_value);
}

}  // namespace specgate::inline contracts
