// Where a service is.
#pragma once

#include <string>

namespace specgate::inline runner {

struct Address {
    std::string scheme;  // "http" or "https"
    std::string host;    // An IPv6 address keeps its brackets.
    std::string port;
    std::string path;  // Without a final slash.
};

// Throws an Error unless `url` is a plain HTTP or HTTPS address.
Address parse_address(const std::string& url);

// "http://127.0.0.1:8080"
std::string origin_of(const Address& address);

bool is_loopback(const Address& address);

// A loopback port that nothing listens on.
std::string free_port();

}  // namespace specgate::inline runner
