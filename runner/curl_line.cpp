#include "runner/curl_line.h"

#include <algorithm>

#include <fmt/core.h>

#include "runner/secrets.h"
#include "support/text.h"

namespace specgate {
namespace {

bool is_control(unsigned char byte) {
    return byte < ' ' || byte == 0x7F;
}

std::string in_double_quotes(std::string_view text) {
    std::string quoted;
    for (const char letter : text) {
        quoted += letter == '\\' || letter == '"' || letter == '$' || letter == '`' ? "\\" : "";
        quoted += letter;
    }
    return replace_all(std::move(quoted), "!", "\"'!'\"");  // An interactive shell's history.
}

std::string variable_for(const std::string& header_name) {
    std::string variable = uppercase(header_name);
    std::ranges::replace_if(
        variable, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
    return variable;
}

std::string body_argument(const std::string& body) {
    if (std::ranges::none_of(body, is_control)) {
        return shell_quote(body);
    }
    std::string escaped;
    for (const char byte : replace_all(body, "\\", "\\\\")) {
        escaped += is_control(byte) ? fmt::format("\\0{:03o}", static_cast<int>(byte))
                                    : std::string(1, byte);
    }
    return "\"$(printf %b " + shell_quote(escaped) + ")\"";
}

}  // namespace

std::string curl_header(const Header& header) {
    return header.name + (header.value.empty() ? ";" : ": " + header.value);
}

std::string curl_line(const HttpRequest& request, const std::vector<Header>& given) {
    std::string line = "curl";
    if (request.method == "HEAD") {
        line += " --head";
    } else if (request.method != "GET" || request.body) {
        const bool is_word = std::ranges::all_of(
            request.method, [](unsigned char byte) { return std::isalpha(byte); });
        line += " -X " + (is_word ? request.method : shell_quote(request.method));
    }
    line += " \"$URL" + in_double_quotes(request.target) + "\"";
    for (const Header& header : request.headers) {
        if (const auto secret = find_header(given, header.name);
            secret && is_confidential(header)) {
            // A case's own cookies follow the given ones.
            const std::string rest =
                header.value.starts_with(*secret) ? header.value.substr(secret->size()) : "";
            line += fmt::format(R"( -H "{}: ${}{}")", in_double_quotes(header.name),
                                variable_for(header.name), in_double_quotes(rest));
        } else {
            line += " -H " + shell_quote(curl_header(header));
        }
    }
    return request.body ? line + " --data-raw " + body_argument(*request.body) : line;
}

}  // namespace specgate
