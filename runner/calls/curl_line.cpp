#include "runner/calls/curl_line.h"

#include <algorithm>

#include <fmt/format.h>

#include "contracts/resources/creation.h"
#include "runner/services/http_client.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

bool is_control(unsigned char byte) {
    return byte < ' ' || byte == 0x7F;
}

std::string escaped_for_double_quotes(std::string_view text) {
    std::string quoted;
    for (const char letter : text) {
        quoted += letter == '\\' || letter == '"' || letter == '$' || letter == '`' ? "\\" : "";
        quoted += letter;
    }
    return replace_all(std::move(quoted), "!", "\"'!'\"");  // An interactive shell's history.
}

// Puts `open`, a variable and `close` for each placeholder.
std::string with_variables(std::string text, std::string_view open, std::string_view close) {
    static const Pattern goes_on(R"(^[\w\[])");
    while (const std::optional<FoundPlaceholder> found = find_placeholder(text)) {
        size_t start = found->start;
        size_t end = found->end;
        const std::string name = variable_name(found->name);
        if (text.compare(end, number_mark.size(), number_mark) == 0) {
            end += number_mark.size();
            const bool is_quoted = start > 0 && text[start - 1] == '"' && text[end] == '"';
            start -= is_quoted ? 1 : 0;
            end += is_quoted ? 1 : 0;
        }
        const bool needs_braces = close.empty() && goes_on.matches(text.substr(end, 1));
        text.replace(start, end - start,
                     fmt::format("{}${}{}", open, needs_braces ? "{" + name + "}" : name, close));
    }
    return text;
}

std::string in_double_quotes(std::string_view text) {
    return with_variables(escaped_for_double_quotes(text), "", "");
}

std::string body_argument(const std::string& body) {
    if (std::ranges::none_of(body, is_control)) {
        return with_variables(shell_quote(body), "'\"", "\"'");
    }
    std::string escaped;
    for (const char byte : replace_all(body, "\\", "\\\\")) {
        escaped += is_control(byte) ? fmt::format("\\0{:03o}", static_cast<int>(byte))
                                    : std::string(1, byte);
    }
    return "\"$(printf %b " + with_variables(shell_quote(escaped), "'\"", "\"'") + ")\"";
}

std::string jq_path(const std::string& pointer) {
    static const Pattern is_plain(R"(^[A-Za-z_]\w*$)");
    static const Pattern is_index(R"(^\d+$)");
    std::string path;
    for (const std::string& token : pointer_tokens(pointer)) {
        path += is_plain.matches(token)
                    ? "." + token
                    : fmt::format("[{}]", is_index.matches(token) ? token : compact_json(token));
    }
    return path.starts_with('.') ? path : "." + path;
}

}  // namespace

std::string curl_line(const HttpRequest& request) {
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
        const std::string text = curl_header(header);
        line += contains(text, placeholder_mark)
                    ? fmt::format(R"( -H "{}")", in_double_quotes(text))
                    : " -H " + shell_quote(text);
    }
    return request.body ? line + " --data-raw " + body_argument(*request.body) : line;
}

std::string capturing(const std::string& line, const Extract& extract,
                      const std::string& variable) {
    const std::string filter =
        extract.pointer
            ? " | jq -r " + shell_quote(jq_path(*extract.pointer))
            : " -o /dev/null -w " + shell_quote("%header{" + lowercase(extract.header) + "}");
    return fmt::format("{}=$({}{}{})", variable_name(variable), line, filter,
                       extract.is_last_segment ? " | sed 's|/*$||; s|.*/||'" : "");
}

}  // namespace specgate::inline runner
