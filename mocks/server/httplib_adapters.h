// Our sockets and threads, in the shapes that cpp-httplib asks for. Only http_server.cpp includes
// this, since the library's header is slow to compile.
#pragma once

#include <algorithm>

#include <httplib.h>

#include "mocks/server/client_socket.h"
#include "mocks/server/client_threads.h"
#include "mocks/server/request_head.h"

namespace specgate::mocks {

class ClientStream : public httplib::Stream {
public:
    // The library would read a line between two chunks to its end, however far away that is.
    ClientStream(ClientSocket& client, size_t max_body_size)
        : client_(client), allowance_(2 * std::min(max_body_size, SIZE_MAX / 4) + max_head_size) {}

    bool is_readable() const override { return true; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}

    // Which of these the library has depends on its version, so none can be marked `override`.
    // NOLINTBEGIN
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Winconsistent-missing-override"
#endif
    bool is_writable() const {
        return true;
    }
    bool wait_readable() const {
        return true;
    }
    bool wait_writable() const {
        return true;
    }
    time_t duration() const {
        return 0;
    }
#pragma GCC diagnostic pop
    // NOLINTEND

    // The library would refuse a number that select() cannot watch.
    socket_t socket() const override {
        return INVALID_SOCKET;
    }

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
    // `bool`, or in early versions of the library `void`.
    using IsAccepted = decltype(std::declval<httplib::TaskQueue>().enqueue({}));

    IsAccepted enqueue(std::function<void()> client) override {
        threads_.serve(std::move(client));
        return static_cast<IsAccepted>(true);
    }

    void shutdown() override { threads_.finish(); }

private:
    ClientThreads threads_;
};

}  // namespace specgate::mocks
