// A request's line and headers, exactly as they were sent.
//
// cpp-httplib's own reading loses what a contract is about. It percent-decodes header values, drops
// empty ones, refuses QUERY, a second "?" and a Range that is not in bytes, takes multipart bodies
// apart, and ignores the body of a GET. So it is shown only how the body is framed.
#pragma once

#include <string>
#include <string_view>

#include "mocks/server/exchange.h"

namespace specgate::mocks {

constexpr size_t max_head_size = size_t{64} * 1024;

struct RequestHead {
    Arrival arrival;
    std::string stand_in;  // The head of a request to "/" whose body is framed in the same way.
    bool is_last = false;  // The connection ends after the answer.
};

RequestHead read_request_head(std::string_view text, size_t max_body_size);

// Marks a request whose body is not read to its end.
void refuse_as_too_large(RequestHead& head, size_t max_body_size);
void refuse_as_malformed(RequestHead& head, std::string cause);

}  // namespace specgate::mocks
