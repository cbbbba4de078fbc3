// Sends one request, exactly once.
#pragma once

#include <string>

#include "contracts/http/http.h"
#include "runner/secrets/address.h"
#include "support/interrupt.h"

namespace specgate::inline runner {

struct Connection {
    Address address;
    Seconds timeout{30};
    std::string ca_file;  // Trusted instead of the system's certificates, if set.
    bool insecure = false;
    std::string client_cert;  // A PEM file, which may hold the key too.
    std::string client_key;
    Seconds stream_patience{1};  // How long a body that may be endless is read.
};

enum class Mishap {
    none,
    unreachable,  // The request was never sent.
    timed_out,
    idle_stream,  // A success began without a length, and sent no byte of its body in time.
    too_large,
    broken,  // Reset, cut short, or not HTTP.
};

struct Exchange {
    HttpResponse response;
    Mishap mishap = Mishap::none;
    std::string detail;
};

// Follows no redirect. Throws Interrupted on Ctrl-C.
Exchange send_request(const Connection& connection, const HttpRequest& request);

// Connects and sends nothing, so the service's first call is still to come.
bool accepts_connections(const Address& address);

// A header as curl and libcurl take it: an empty one is "Name;".
std::string curl_header(const Header& header);

}  // namespace specgate::inline runner
