#include "runner/secrets/address.h"

#include <memory>

#include <arpa/inet.h>
#include <curl/curl.h>

#include "support/descriptor.h"
#include "support/error.h"
#include "support/system.h"
#include "support/text.h"

namespace specgate::inline runner {

Address parse_address(const std::string& url) {
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
    const auto part = [&](CURLUPart which) {
        char* text = nullptr;
        curl_url_get(parsed.get(), which, &text, CURLU_DEFAULT_PORT);
        const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
        return std::string(text != nullptr ? text : "");
    };
    // The messages leave the URL out, since it may hold a password.
    const bool is_url = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK;
    Address address{part(CURLUPART_SCHEME), part(CURLUPART_HOST), part(CURLUPART_PORT),
                    part(CURLUPART_PATH)};
    if (!is_url || (address.scheme != "http" && address.scheme != "https")) {
        throw Error("the service's URL is not valid; write it like http://127.0.0.1:8080/api");
    }
    if (!part(CURLUPART_USER).empty() || !part(CURLUPART_QUERY).empty()) {
        throw Error(
            "the service's URL cannot hold a user or a query; send credentials in a header");
    }
    address.path.erase(address.path.find_last_not_of('/') + 1);
    return address;
}

std::string origin_of(const Address& address) {
    return address.scheme + "://" + address.host + ":" + address.port;
}

bool is_loopback(const Address& address) {
    in_addr number{};
    if (inet_pton(AF_INET, address.host.c_str(), &number) == 1) {
        return ntohl(number.s_addr) >> 24 == 127;
    }
    return address.host == "[::1]" || lowercase(address.host) == "localhost";
}

std::string free_port() {
    const Descriptor probe(open_tcp_socket());
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(probe.number(), generic, size) != 0 ||
        getsockname(probe.number(), generic, &size) != 0) {
        throw Error("no free port was found on 127.0.0.1");
    }
    return std::to_string(ntohs(address.sin_port));
}

}  // namespace specgate::inline runner
