// The only file that includes cpp-httplib. It accepts connections, reads chunked and compressed
// bodies, and writes responses.
#include "mocks/server/http_server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/eventfd.h>

#include "mocks/server/client_socket.h"
#include "mocks/server/client_threads.h"
#include "mocks/server/request_head.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

class ClientStream : public httplib::Stream {
public:
    // The library would read a line between two chunks to its end, however far away that is.
    ClientStream(ClientSocket& client, size_t max_body_size)
        : client_(client), allowance_(2 * std::min(max_body_size, SIZE_MAX / 4) + max_head_size) {}

    bool is_readable() const override { return true; }
    bool is_writable() const override { return true; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}

    // The library would refuse a number that select() cannot watch.
    socket_t socket() const override { return INVALID_SOCKET; }

    ssize_t read(char* into, size_t size) override {
        if (allowance_ == 0) {
            return -1;
        }
        const size_t count = client_.read(into, std::min(size, allowance_));
        allowance_ -= count;
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* bytes, size_t size) override {
        client_.write({bytes, size});
        return static_cast<ssize_t>(size);
    }

private:
    ClientSocket& client_;
    size_t allowance_;
};

class ClientQueue : public httplib::TaskQueue {
public:
    void enqueue(std::function<void()> client) override { threads_.serve(std::move(client)); }
    void shutdown() override { threads_.finish(); }

private:
    ClientThreads threads_;
};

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
    if (!find_header(current_turn->answer.response.headers, "Accept-Ranges")) {
        response.headers.erase("Accept-Ranges");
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
        eventfd_write(stop_signal_.number(), 1);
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
        bool unused = false;
        current_turn = &turn;
        process_request(stream, /*close_connection=*/false, unused, nullptr);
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
    Descriptor stop_signal_{eventfd(0, EFD_CLOEXEC)};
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
