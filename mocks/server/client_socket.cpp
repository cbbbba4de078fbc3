#include "mocks/server/client_socket.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include <poll.h>
#include <sys/socket.h>

#include "support/system.h"

namespace specgate::mocks {
namespace {

using namespace std::chrono_literals;

// Longer than clients keep an idle connection, so that it is they who close it.
constexpr auto idle_limit = 15min;
constexpr auto stall_limit = 60s;
constexpr auto drain_limit = 5s;

// The offset after the first empty line, or npos.
size_t end_of_head(std::string_view text) {
    for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        const std::string_view rest = text.substr(at + 1);
        if (rest.starts_with('\n') || rest.starts_with("\r\n")) {
            return text.find('\n', at + 1) + 1;
        }
    }
    return std::string_view::npos;
}

}  // namespace

std::optional<std::string> ClientSocket::read_head(size_t limit) {
    do {
        input_.erase(0, input_.find_first_not_of("\r\n", consumed_));
        consumed_ = 0;
        if (const size_t end = end_of_head(input_);
            end != std::string::npos || input_.size() > limit) {
            consumed_ = std::min(end, input_.size());
            return input_.substr(0, consumed_);
        }
    } while (receive(input_.empty() ? idle_limit : stall_limit));
    return std::nullopt;
}

void ClientSocket::unread(std::string_view bytes) {
    input_.replace(0, consumed_, bytes);
    consumed_ = 0;
}

size_t ClientSocket::read(char* into, size_t size) {
    // The client may be waiting for "100 Continue".
    if (consumed_ == input_.size() && !(flush() && receive(stall_limit))) {
        return 0;
    }
    const size_t count = input_.copy(into, size, consumed_);
    consumed_ += count;
    return count;
}

bool ClientSocket::flush() {
    std::string_view rest = output_;
    while (!rest.empty()) {
        const ssize_t count =
            send(socket_.number(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && (errno != EAGAIN || !wait_for(POLLOUT, stall_limit))) {
            return false;
        }
        rest.remove_prefix(static_cast<size_t>(std::max<ssize_t>(count, 0)));
    }
    output_.clear();
    return true;
}

void ClientSocket::pause(std::chrono::milliseconds time) {
    if (time > 0ms) {
        wait_for(peer_has_left, time);
    }
}

void ClientSocket::drain() {
    shutdown(socket_.number(), SHUT_WR);
    const auto end = std::chrono::steady_clock::now() + drain_limit;
    while (std::chrono::steady_clock::now() < end && receive(1s)) {
        consumed_ = input_.size();
    }
}

bool ClientSocket::wait_for(short events, std::chrono::milliseconds limit) const {
    std::array<pollfd, 2> watched{{{socket_.number(), events, 0}, {stop_signal_, POLLIN, 0}}};
    int ready = 0;
    do {
        ready = poll(watched.data(), watched.size(), static_cast<int>(limit.count()));
    } while (ready < 0 && errno == EINTR);
    return ready > 0 && watched[1].revents == 0;
}

bool ClientSocket::receive(std::chrono::milliseconds limit) {
    if (!wait_for(POLLIN, limit)) {
        return false;
    }
    std::array<char, 16384> buffer;
    const ssize_t count = recv(socket_.number(), buffer.data(), buffer.size(), 0);
    input_.erase(0, consumed_);
    consumed_ = 0;
    input_.append(buffer.data(), static_cast<size_t>(std::max<ssize_t>(count, 0)));
    return count > 0;
}

}  // namespace specgate::mocks
