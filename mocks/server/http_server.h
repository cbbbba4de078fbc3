// Listens on a port, and hands each request to an Answerer.
#pragma once

#include <memory>
#include <string>

#include "mocks/server/exchange.h"

namespace specgate::mocks {

struct ServerSettings {
    std::string host = "127.0.0.1";
    int port = 4010;  // 0 for any that is free.
    size_t max_body_size = size_t{10} * 1024 * 1024;
};

// Serves for as long as it lives.
class HttpServer {
public:
    // Throws an Error if the port is busy, or the host is not this machine's.
    HttpServer(const ServerSettings& settings, Answerer answerer);
    ~HttpServer();
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;

    int port() const;

    // "http://127.0.0.1:4010"
    std::string url() const;

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace specgate::mocks
