#include "runner/http_client.h"

#include <array>
#include <cstdlib>
#include <memory>

#include <curl/curl.h>

#include "contracts/media_types.h"
#include "runner/curl_line.h"
#include "support/text.h"

namespace specgate {
namespace {

constexpr size_t max_body_bytes = size_t{64} << 20;

using Handle = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;
using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

struct Receiver {
    HttpResponse response;
    bool left_stream = false;
    bool overflowed = false;
};

size_t receive_header(char* bytes, size_t /*size*/, size_t count, Receiver* receiver) {
    std::vector<Header>& headers = receiver->response.headers;
    const std::string_view line(bytes, count);
    if (line.starts_with("HTTP/")) {
        headers.clear();  // What came before was an interim response.
    } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
        headers.push_back(
            {std::string(line.substr(0, colon)), std::string(trim(line.substr(colon + 1)))});
    } else if (trim(line).empty()) {
        receiver->left_stream = is_stream(find_header(headers, "Content-Type").value_or(""));
    }
    return receiver->left_stream ? 0 : count;
}

size_t receive_body(char* bytes, size_t /*size*/, size_t count, Receiver* receiver) {
    receiver->response.body.append(bytes, count);
    receiver->overflowed = receiver->response.body.size() > max_body_bytes;
    return receiver->overflowed ? 0 : count;
}

int stop_if_interrupted(void* /*data*/, curl_off_t /*download_size*/, curl_off_t /*downloaded*/,
                        curl_off_t /*upload_size*/, curl_off_t /*uploaded*/) {
    return interrupt_count();
}

// Each request has a connection of its own: on a reused one that the server has dropped, libcurl
// silently sends the request again, and that would hide a first-call fault.
Handle open_handle(const Address& address, Seconds timeout) {
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    Handle handle(curl_easy_init(), curl_easy_cleanup);
    CURL* curl = handle.get();
    curl_easy_setopt(curl, CURLOPT_URL, origin_of(address).c_str());
    curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count() * 1000));
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, stop_if_interrupted);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_HTTPPROXYTUNNEL, 1L);
    curl_easy_setopt(curl, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    if (is_loopback(address)) {
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    }
    return handle;
}

void set_trust(CURL* curl, const Connection& connection) {
    for (const char* file :
         {static_cast<const char*>(std::getenv("SSL_CERT_FILE")),
          static_cast<const char*>(std::getenv("CURL_CA_BUNDLE")), connection.ca_file.c_str()}) {
        if (file != nullptr && *file != '\0') {
            curl_easy_setopt(curl, CURLOPT_CAINFO, file);
        }
    }
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, connection.insecure ? 0L : 1L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, connection.insecure ? 0L : 2L);
}

HeaderList header_list(const HttpRequest& request) {
    // "Name:" removes a header that libcurl would add.
    curl_slist* list = curl_slist_append(nullptr, "Expect:");
    if (!find_header(request.headers, "Content-Type")) {
        list = curl_slist_append(list, "Content-Type:");
    }
    for (const Header& header : request.headers) {
        list = curl_slist_append(list, curl_header(header).c_str());
    }
    return {list, curl_slist_free_all};
}

void set_method_and_body(CURL* curl, const HttpRequest& request) {
    const std::string& method = request.method;
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method.c_str());
    if (method == "HEAD") {
        curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    } else if (request.body || method == "POST" || method == "PUT" || method == "PATCH") {
        const size_t size = request.body ? request.body->size() : 0;
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(size));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body ? request.body->data() : "");
    }
}

// Connecting and the TLS handshake are ours, and not the operation's.
double milliseconds_taken(CURL* curl) {
    double before_sending = 0;
    double total = 0;
    curl_easy_getinfo(curl, CURLINFO_PRETRANSFER_TIME, &before_sending);
    curl_easy_getinfo(curl, CURLINFO_TOTAL_TIME, &total);
    return (total - before_sending) * 1000;
}

Mishap mishap_of(CURL* curl, CURLcode code, const Receiver& receiver) {
    long bytes_sent = 0;
    curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &bytes_sent);
    if (code == CURLE_OK || receiver.left_stream) {
        return Mishap::none;
    }
    if (bytes_sent == 0) {
        return Mishap::unreachable;
    }
    if (code == CURLE_OPERATION_TIMEDOUT) {
        return Mishap::timed_out;
    }
    return receiver.overflowed ? Mishap::too_large : Mishap::broken;
}

}  // namespace

Exchange send_request(const Connection& connection, const HttpRequest& request) {
    const Handle handle = open_handle(connection.address, connection.timeout);
    CURL* curl = handle.get();
    const HeaderList headers = header_list(request);
    std::array<char, CURL_ERROR_SIZE> detail{};
    Receiver receiver;
    set_trust(curl, connection);
    set_method_and_body(curl, request);
    curl_easy_setopt(curl, CURLOPT_REQUEST_TARGET,
                     (connection.address.path + request.target).c_str());
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "specgate");
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING,
                     "identity");  // Still unpacks what comes packed.
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &receiver);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &receiver);

    const CURLcode code = curl_easy_perform(curl);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
    throw_if_interrupted();

    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    receiver.response.status = static_cast<int>(status);
    receiver.response.milliseconds = milliseconds_taken(curl);
    const Mishap mishap = mishap_of(curl, code, receiver);
    return {std::move(receiver.response), mishap,
            detail[0] != '\0' ? detail.data() : curl_easy_strerror(code)};
}

bool accepts_connections(const Address& address) {
    const Handle handle = open_handle({"http", address.host, address.port}, Seconds(2));
    curl_easy_setopt(handle.get(), CURLOPT_CONNECT_ONLY, 1L);
    return curl_easy_perform(handle.get()) == CURLE_OK;
}

}  // namespace specgate
