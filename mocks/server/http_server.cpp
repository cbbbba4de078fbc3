// cpp-httplib accepts connections, reads chunked and compressed bodies, and writes responses.
#include "mocks/server/http_server.h"

#include <array>
#include <thread>

#include <fmt/format.h>
#include <httplib.h>

#include "mocks/server/client_socket.h"
#include "mocks/server/httplib_adapters.h"
#include "mocks/server/request_head.h"
#include "support/error.h"
#include "support/system.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

// The request that this thread is answering. The library's handlers see only its stand-in.
struct Turn {
    RequestHead head;
    Answer answer;
};
thread_local Turn* current_turn = nullptr;

// The default, SO_REUSEPORT, would silently share a busy port.
void reuse_address_only(socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
}

const char* why_not_bound(int error) {
    switch (error) {
        case EADDRINUSE: return "the port is in use; choose another with --port, or 0 for any";
        case EACCES: return "permission denied";
        default: return "that is not an address of this machine";
    }
}

void correct_headers(const httplib::Request& /*stand_in*/, httplib::Response& response) {
    response.headers.erase("Keep-Alive");
    for (const char* name : {"Accept-Ranges", "Connection"}) {
        if (!find_header(current_turn->answer.response.headers, name)) {
            response.headers.erase(name);
        }
    }
    if (response.status == 204 || response.status == 304) {
        response.headers.erase("Content-Length");
    }
    if (current_turn->head.is_last) {
        response.set_header("Connection", "close");
    }
}

}  // namespace

class HttpServer::Listener : private httplib::Server {
public:
    Listener(ServerSettings settings, Answerer answerer)
        : settings_(std::move(settings)), answerer_(std::move(answerer)) {
        new_task_queue = [] { return new ClientQueue; };
        set_tcp_nodelay(true);
        set_payload_max_length(SIZE_MAX);  // read_body() has the limit that the user chose.
        set_socket_options(reuse_address_only);
        set_post_routing_handler(correct_headers);
        Get("/",
            [this](const httplib::Request&, httplib::Response& response) { answer(response); });
        Post("/", [this](const httplib::Request&, httplib::Response& response,
                         const httplib::ContentReader& reader) {
            read_body(reader);
            answer(response);
        });
        open_port();
        thread_ = std::thread([this] { listen_after_bind(); });
        while (!is_running()) {
            std::this_thread::yield();  // Until then, stop() would do nothing.
        }
    }

    ~Listener() override {
        shutdown(stop_switch_.number(), SHUT_WR);
        stop();
        thread_.join();
    }

    const ServerSettings& settings() const { return settings_; }

private:
    void open_port() {
        errno = 0;
        const int wanted = settings_.port;
        settings_.port = wanted == 0 ? bind_to_any_port(settings_.host)
                                     : (bind_to_port(settings_.host, wanted) ? wanted : -1);
        if (settings_.port < 0) {
            const char* cause = why_not_bound(errno);
            throw Error(fmt::format("cannot listen on {}:{}: {}", settings_.host, wanted, cause));
        }
        ::listen(svr_sock_, SOMAXCONN);  // The library asks for a backlog of 5.
    }

    bool process_and_close_socket(socket_t socket) override {
        ClientSocket client(socket, stop_signal_.number());
        while (serve_next_request(client)) {
        }
        return true;
    }

    // Returns whether another may follow.
    bool serve_next_request(ClientSocket& client) {
        const std::optional<std::string> text = client.read_head(max_head_size);
        if (!text) {
            return false;
        }
        Turn turn{read_request_head(*text, settings_.max_body_size)};
        client.unread(turn.head.stand_in);
        ClientStream stream(client, settings_.max_body_size);
        current_turn = &turn;
        process(stream);
        current_turn = nullptr;

        client.pause(turn.answer.delay);
        if (turn.answer.hangs_up || !client.flush()) {
            return false;
        }
        if (turn.head.is_last) {
            client.drain();
        }
        return !turn.head.is_last;
    }

    // Later versions of the library also want both ends' addresses, which no handler here reads.
    template <typename Stream>
    void process(Stream& stream) {
        bool unused = false;
        if constexpr (requires { process_request(stream, false, unused, nullptr); }) {
            process_request(stream, /*close_connection=*/false, unused, nullptr);
        } else {
            process_request(stream, "", 0, "", 0, /*close_connection=*/false, unused, nullptr);
        }
    }

    void read_body(const httplib::ContentReader& reader) const {
        RequestHead& head = current_turn->head;
        std::string& body = head.arrival.request.body.emplace();
        const bool is_whole = reader([&](const char* bytes, size_t size) {
            return body.append(bytes, size).size() <= settings_.max_body_size;
        });
        if (body.size() > settings_.max_body_size) {
            refuse_as_too_large(head, settings_.max_body_size);
        } else if (!is_whole) {
            refuse_as_malformed(head, "the body is cut off, or is not encoded as its headers say");
        }
    }

    void answer(httplib::Response& response) const {
        current_turn->answer = answerer_(current_turn->head.arrival);
        HttpResponse& own = current_turn->answer.response;
        response.status = own.status;
        response.body = std::move(own.body);
        for (const Header& header : own.headers) {
            response.set_header(header.name, header.value);
        }
    }

    ServerSettings settings_;
    Answerer answerer_;
    std::array<int, 2> stop_line_ = open_socket_pair();
    Descriptor stop_switch_{stop_line_[0]};
    Descriptor stop_signal_{stop_line_[1]};  // Becomes readable when the switch is shut down.
    std::thread thread_;
};

HttpServer::HttpServer(const ServerSettings& settings, Answerer answerer)
    : listener_(std::make_unique<Listener>(settings, std::move(answerer))) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const {
    return listener_->settings().port;
}

std::string HttpServer::url() const {
    const std::string& host = listener_->settings().host;
    return fmt::format("http://{}:{}", contains(host, ":") ? "[" + host + "]" : host, port());
}

}  // namespace specgate::mocks
