#include "runner/services/http_client.h"

#include <array>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>

#include <curl/curl.h>
#include <sys/socket.h>

#include "contracts/http/read_sequence.h"
#include "specs/documents/json_text.h"
#include "specs/model/media_types.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr size_t max_body_bytes = size_t{64} << 20;
constexpr size_t max_header_bytes = size_t{256} << 10;  // With interim responses and trailers.
constexpr size_t max_stream_bytes = size_t{8} << 20;

using Handle = std::unique_ptr<CURL, void (*)(CURL*)>;
using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

using Clock = std::chrono::steady_clock;

// A stream whose items are checked gets this much longer to send its first.
constexpr Seconds wait_for_first_item{4};

struct Receiver {
    Seconds patience;
    bool awaits_items = false;
    HttpResponse response;
    std::string media_type;
    std::optional<Clock::time_point> stream_start;     // Set if the body may be endless.
    std::optional<Clock::time_point> open_json_start;  // Set if it may be JSON, and has no length.
    std::optional<bool> starts_with_document;          // Whether its first line is all of one.
    bool overflowed = false;
    size_t header_bytes = 0;
    bool has_whole_head = false;

    bool has_items() const {
        return is_stream(media_type) || is_json_sequence(media_type) ||
               essence_of(media_type) == "multipart/mixed";
    }

    // One JSON document has an end, but a service may send one a line under the same label.
    bool has_whole_lines() {
        const std::string& body = response.body;
        if (!body.ends_with('\n')) {
            return false;
        }
        if (!starts_with_document) {
            starts_with_document = parse_json(body.substr(0, body.find('\n') + 1)).has_value();
        }
        return *starts_with_document;
    }

    // After a single line, the service gets longer to end its answer.
    bool has_waited_for_lines() {
        const Seconds waited = Clock::now() - *open_json_start;
        return waited > patience && has_whole_lines() &&
               (response.body.find('\n') + 1 < response.body.size() ||
                waited > patience + wait_for_first_item);
    }

    bool has_waited_enough() const {
        const Seconds waited = Clock::now() - *stream_start;
        return waited > patience &&
               (!awaits_items || !has_items() || waited > patience + wait_for_first_item ||
                has_whole_item(response.body, media_type));
    }

    bool leaves_stream() {
        response.is_cut_off =
            response.is_cut_off || (open_json_start && has_waited_for_lines()) ||
            (stream_start && (has_waited_enough() || response.body.size() > max_stream_bytes));
        return response.is_cut_off;
    }
};

// One document has an end, and so has a body whose length is announced.
void look_for_stream(Receiver& receiver) {
    const std::vector<Header>& headers = receiver.response.headers;
    const std::string& type = receiver.media_type =
        find_header(headers, "Content-Type").value_or("");
    const bool is_document =
        type.empty() || is_xml(type) || (is_json(type) && !is_json_sequence(type));
    receiver.response.is_cut_off = is_stream(type) && !receiver.awaits_items;
    if (find_header(headers, "Content-Length")) {
        return;
    }
    if (!is_document) {
        receiver.stream_start = Clock::now();
    } else if (!is_xml(type)) {
        receiver.open_json_start = Clock::now();
    }
}

size_t receive_header(char* bytes, size_t /*size*/, size_t count, Receiver* receiver) {
    std::vector<Header>& headers = receiver->response.headers;
    const std::string_view line(bytes, count);
    receiver->header_bytes += count;
    receiver->overflowed = receiver->header_bytes > max_header_bytes;
    if (line.starts_with("HTTP/")) {
        receiver->has_whole_head = false;
        headers.clear();  // What came before was an interim response.
    } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
        headers.push_back(
            {std::string(line.substr(0, colon)), std::string(trim(line.substr(colon + 1)))});
    } else if (trim(line).empty()) {
        receiver->has_whole_head = true;
        look_for_stream(*receiver);
    }
    return receiver->overflowed || receiver->response.is_cut_off ? 0 : count;
}

size_t receive_body(char* bytes, size_t /*size*/, size_t count, Receiver* receiver) {
    receiver->response.body.append(bytes, count);
    receiver->overflowed = receiver->response.body.size() > max_body_bytes;
    return receiver->overflowed || receiver->leaves_stream() ? 0 : count;
}

int should_stop(Receiver* receiver, curl_off_t /*download_size*/, curl_off_t /*downloaded*/,
                curl_off_t /*upload_size*/, curl_off_t /*uploaded*/) {
    return interrupt_count() > 0 || (receiver != nullptr && receiver->leaves_stream()) ? 1 : 0;
}

Handle new_handle() {
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    return {curl_easy_init(), curl_easy_cleanup};
}

// A handle is costly to make, and keeps the certificates and addresses that it has looked up.
Handle borrow_handle() {
    thread_local const Handle kept = new_handle();
    return {kept.get(), curl_easy_reset};
}

// A connection that is closed in the usual way keeps its port for a minute, so a long local run
// would use up all ports. Its later connections therefore end with a reset, which frees the port.
int spare_port(void* /*unused*/, curl_socket_t socket, curlsocktype /*purpose*/) {
    constexpr size_t max_ports = 4'000;
    static std::atomic<size_t> connections = 0;
    if (++connections > max_ports) {
        const linger at_once{.l_onoff = 1, .l_linger = 0};
        setsockopt(socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    }
    return CURL_SOCKOPT_OK;
}

// Each request has a connection of its own. Where a reused one is dropped, nothing tells a
// first-call fault from an idle timeout, and a body that was left unread spoils the next request.
void set_destination(CURL* curl, const Address& address, Seconds timeout) {
    curl_easy_setopt(curl, CURLOPT_FORBID_REUSE, 1L);
    curl_easy_setopt(curl, CURLOPT_URL, origin_of(address).c_str());
    curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count() * 1000));
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_stop);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_HTTPPROXYTUNNEL, 1L);
    curl_easy_setopt(curl, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    if (is_loopback(address)) {
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
        curl_easy_setopt(curl, CURLOPT_SOCKOPTFUNCTION, spare_port);
    }
}

// Distributions keep their certificates in different places, and a static binary runs on them all.
const char* system_certificates() {
    for (const char* file :
         {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (std::error_code missing; std::filesystem::exists(file, missing)) {
            return file;
        }
    }
    return nullptr;
}

// Of the files that are named, the last counts.
void set_trust(CURL* curl, const Connection& connection) {
    static const char* const system_file = system_certificates();
    const std::array<const char*, 4> files{system_file, std::getenv("SSL_CERT_FILE"),
                                           std::getenv("CURL_CA_BUNDLE"),
                                           connection.ca_file.c_str()};
    for (const char* file : files) {
        if (file != nullptr && *file != '\0') {
            curl_easy_setopt(curl, CURLOPT_CAINFO, file);
            curl_easy_setopt(curl, CURLOPT_PROXY_CAINFO, file);
        }
    }
    if (!connection.client_cert.empty()) {
        const std::string& key =
            connection.client_key.empty() ? connection.client_cert : connection.client_key;
        curl_easy_setopt(curl, CURLOPT_SSLCERT, connection.client_cert.c_str());
        curl_easy_setopt(curl, CURLOPT_SSLKEY, key.c_str());
        curl_easy_setopt(curl, CURLOPT_KEYPASSWD, "");  // Or OpenSSL would ask for it.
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
double milliseconds_until(CURL* curl, CURLINFO moment) {
    double before_sending = 0;
    double total = 0;
    curl_easy_getinfo(curl, CURLINFO_PRETRANSFER_TIME, &before_sending);
    curl_easy_getinfo(curl, moment, &total);
    return (total - before_sending) * 1000;
}

// The latency of a stream is that of its start, and it is not blamed for an item that we cut short.
void settle_stream(CURL* curl, Receiver& receiver) {
    HttpResponse& response = receiver.response;
    if (response.is_cut_off || is_stream(receiver.media_type)) {
        response.milliseconds = milliseconds_until(curl, CURLINFO_STARTTRANSFER_TIME);
    }
    if (response.is_cut_off) {
        response.body.resize(length_of_whole_items(response.body, receiver.media_type));
    }
}

// An operation with a base path of its own has a target that starts by leaving the API's.
std::string whole_target(std::string root, std::string_view target) {
    for (; target.starts_with("/../"); target.remove_prefix(3)) {
        root.erase(std::min(root.rfind('/'), root.size()));
    }
    return root.append(target);
}

Mishap mishap_of(CURL* curl, CURLcode code, std::string_view detail, const Receiver& receiver) {
    long bytes_sent = 0;
    curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &bytes_sent);
    if (code == CURLE_OK || receiver.response.is_cut_off) {
        return Mishap::none;
    }
    // Under TLS 1.3, a missing client certificate shows only after the request has gone out.
    if (bytes_sent == 0 || (receiver.response.status == 0 && contains(detail, " alert "))) {
        return Mishap::unreachable;
    }
    if (code == CURLE_OPERATION_TIMEDOUT) {
        const bool is_idle = receiver.open_json_start && receiver.response.body.empty() &&
                             is_success(receiver.response.status);
        return is_idle ? Mishap::idle_stream : Mishap::timed_out;
    }
    return receiver.overflowed ? Mishap::too_large : Mishap::broken;
}

// libcurl asks for the peer's address after the handshake, and by then a refusal may have arrived.
std::string explanation_of(CURLcode code, std::string_view detail, const Connection& connection) {
    if (connection.address.scheme == "https" && detail.starts_with("getpeername()")) {
        return "the service hung up after the TLS handshake; it may want another client "
               "certificate";
    }
    return detail.empty() ? curl_easy_strerror(code) : std::string(detail);
}

}  // namespace

Exchange send_request(const Connection& connection, const HttpRequest& request) {
    const Handle handle = borrow_handle();
    CURL* curl = handle.get();
    const HeaderList headers = header_list(request);
    std::array<char, CURL_ERROR_SIZE> detail{};
    Receiver receiver{connection.stream_patience, request.awaits_items};
    set_destination(curl, connection.address, connection.timeout);
    set_trust(curl, connection);
    set_method_and_body(curl, request);
    curl_easy_setopt(curl, CURLOPT_REQUEST_TARGET,
                     whole_target(connection.address.path, request.target).c_str());
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "specgate");
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING,
                     "identity");  // Still unpacks what comes packed.
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &receiver);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &receiver);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &receiver);

    CURLcode code = curl_easy_perform(curl);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
    if (code == CURLE_OK && !receiver.has_whole_head) {
        code = CURLE_PARTIAL_FILE;  // libcurl takes a connection's end for the end of the headers.
    }
    throw_if_interrupted();

    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    receiver.response.status = static_cast<int>(status);
    receiver.response.milliseconds = milliseconds_until(curl, CURLINFO_TOTAL_TIME);
    if (code == CURLE_OPERATION_TIMEDOUT && receiver.open_json_start) {
        receiver.response.is_cut_off = receiver.has_whole_lines();
    }
    if (receiver.has_items()) {
        receiver.response.is_cut_off |= code == CURLE_OPERATION_TIMEDOUT && receiver.stream_start;
        settle_stream(curl, receiver);
    } else if (receiver.open_json_start && receiver.response.is_cut_off) {
        receiver.response.milliseconds = milliseconds_until(curl, CURLINFO_STARTTRANSFER_TIME);
    }
    const Mishap mishap = mishap_of(curl, code, detail.data(), receiver);
    return {std::move(receiver.response), mishap, explanation_of(code, detail.data(), connection)};
}

bool accepts_connections(const Address& address) {
    const Handle handle = new_handle();
    set_destination(handle.get(), {"http", address.host, address.port}, Seconds(2));
    curl_easy_setopt(handle.get(), CURLOPT_CONNECT_ONLY, 1L);
    return curl_easy_perform(handle.get()) == CURLE_OK;
}

std::string curl_header(const Header& header) {
    return header.name + (header.value.empty() ? ";" : ": " + header.value);
}

}  // namespace specgate::inline runner
