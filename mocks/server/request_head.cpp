#include "mocks/server/request_head.h"

#include <charconv>

#include <fmt/format.h>

#include "support/text.h"

namespace specgate::mocks {
namespace {

void refuse(RequestHead& head, int status, std::string cause) {
    head.arrival.error_status = status;
    head.arrival.error = std::move(cause);
    head.is_last = true;
}

// A client that takes the mock for a proxy sends a whole URL.
std::string origin_form(const std::string& target) {
    const bool is_url = target.starts_with("http://") || target.starts_with("https://");
    const size_t start = is_url ? target.find('/', target.find("//") + 2) : 0;
    return start == std::string::npos ? "/" : target.substr(start, target.find('#') - start);
}

void read_lines(std::string_view text, RequestHead& head) {
    const std::vector<std::string> lines = split(trim(text), '\n');
    const std::vector<std::string> words = split(trim(lines[0]), ' ');
    if (words.size() != 3 || !words[2].starts_with("HTTP/1.")) {
        refuse_as_malformed(head, "the first line is not METHOD TARGET HTTP/1.1");
        return;
    }
    HttpRequest& request = head.arrival.request;
    request.method = words[0];
    request.target = origin_form(words[1]);
    for (size_t index = 1; index < lines.size(); ++index) {
        const std::string_view line = lines[index];
        const size_t colon = line.find(':');
        Header header{std::string(line.substr(0, colon)),
                      std::string(trim(line.substr(colon + 1)))};
        if (colon == std::string::npos || !is_sendable(header)) {
            refuse_as_malformed(head, fmt::format("line {} is not a header", index + 1));
            return;
        }
        request.headers.push_back(std::move(header));
    }
    const std::string choice = lowercase(find_header(request.headers, "Connection").value_or(""));
    head.is_last = contains(choice, "close") || words[2] == "HTTP/1.0";
}

// The header that says where the body ends; empty if there is no body to read.
std::string read_framing(RequestHead& head, size_t max_body_size) {
    const std::vector<Header>& headers = head.arrival.request.headers;
    if (const auto coding = find_header(headers, "Transfer-Encoding")) {
        if (lowercase(*coding) == "chunked") {
            return "Transfer-Encoding: chunked\r\n";
        }
        refuse_as_malformed(head, "the only Transfer-Encoding that is read is chunked");
        return "";
    }
    const std::string written = find_header(headers, "Content-Length").value_or("0");
    size_t length = SIZE_MAX;
    const char* end = written.data() + written.size();
    if (written.empty() || std::from_chars(written.data(), end, length).ptr != end) {
        refuse_as_malformed(head, "Content-Length is not one number");
    } else if (length > max_body_size) {
        refuse_as_too_large(head, max_body_size);
    } else if (length > 0) {
        return fmt::format("Content-Length: {}\r\n", length);
    }
    return "";
}

std::string stand_in_for(const HttpRequest& request, const std::string& framing) {
    if (request.method == "HEAD" || framing.empty()) {
        return fmt::format("{} / HTTP/1.1\r\n\r\n", request.method == "HEAD" ? "HEAD" : "GET");
    }
    std::string text = "POST / HTTP/1.1\r\n" + framing;
    for (const char* name : {"Content-Encoding", "Expect"}) {
        if (const auto value = find_header(request.headers, name)) {
            text += fmt::format("{}: {}\r\n", name, lowercase(abbreviate(*value, 100)));
        }
    }
    return text + "\r\n";
}

}  // namespace

RequestHead read_request_head(std::string_view text, size_t max_body_size) {
    RequestHead head;
    if (text.size() > max_head_size) {
        refuse(head, 431, fmt::format("the URL and headers exceed {} bytes", max_head_size));
    } else {
        read_lines(text, head);
    }
    const bool is_readable = head.arrival.error_status == 0;
    const std::string framing = is_readable ? read_framing(head, max_body_size) : "";
    head.stand_in = stand_in_for(head.arrival.request, framing);
    head.is_last = head.is_last || (head.arrival.request.method == "HEAD" && !framing.empty());
    return head;
}

void refuse_as_too_large(RequestHead& head, size_t max_body_size) {
    refuse(head, 413, fmt::format("the body exceeds {} bytes; see --max-body", max_body_size));
}

void refuse_as_malformed(RequestHead& head, std::string cause) {
    refuse(head, 400, std::move(cause));
}

}  // namespace specgate::mocks
