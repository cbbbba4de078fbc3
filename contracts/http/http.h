// HTTP messages as plain values.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline contracts {

struct Header {
    std::string name;
    std::string value;

    bool operator==(const Header&) const = default;
};

struct HttpRequest {
    std::string method;
    std::string target;  // The path below the API's root, and the query; percent-encoded.
    std::vector<Header> headers;
    std::optional<std::string> body;
    bool awaits_items = false;  // A stream that answers it is checked, and so is worth waiting for.

    bool operator==(const HttpRequest&) const = default;
};

struct HttpResponse {
    int status = 0;
    std::vector<Header> headers;
    std::string body;
    double milliseconds = 0;  // From sending the request to the end of the response.
    bool is_cut_off = false;  // It is a stream, and `body` is only its beginning.
};

bool is_success(int status);

// Whether the answer may be about the values in the request.
bool refuses_inputs(int status);

// Ignores the name's case, and joins repeated headers with commas.
std::optional<std::string> find_header(const std::vector<Header>& headers, std::string_view name);

// The values of a repeated header, one for each line.
std::vector<std::string> header_lines(const std::vector<Header>& headers, std::string_view name);

// Specgate's mock says in this header why it refuses a request.
constexpr std::string_view mock_violations_header = "Specgate-Violations";

// Stands for a secret or an id in a request that is shown and not sent. No encoding changes it.
constexpr std::string_view placeholder_mark = "~specgate~";
std::string placeholder_for(std::string_view name);

struct FoundPlaceholder {
    size_t start = 0;
    size_t end = 0;
    std::string name;
};

// The first in the text.
std::optional<FoundPlaceholder> find_placeholder(std::string_view text);

// Whether the header can be sent as one line.
bool is_sendable(const Header& header);

}  // namespace specgate::inline contracts
