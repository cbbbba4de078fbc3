// One client's socket. Every wait on it ends when the server stops.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace specgate::mocks {

class ClientSocket {
public:
    // Owns `socket`. `stop_signal` becomes readable when the server stops.
    ClientSocket(int socket, int stop_signal) : socket_(socket), stop_signal_(stop_signal) {}

    // A request's lines up to the empty one, or the first `limit` bytes and more of a longer head.
    // Nothing if the client has left.
    std::optional<std::string> read_head(size_t limit);

    // Puts bytes in front of those that are still to be read.
    void unread(std::string_view bytes);

    // Returns how many bytes were read; 0 if the client has left.
    size_t read(char* into, size_t size);

    // Nothing is sent before flush(), so that a response leaves in one packet.
    void write(std::string_view bytes) { output_ += bytes; }
    bool flush();

    // Ends early if the client leaves.
    void pause(std::chrono::milliseconds time);

    // Closing a socket with unread bytes resets it, and the client would lose the answer.
    void drain();

private:
    bool wait_for(short events, std::chrono::milliseconds limit) const;
    bool receive(std::chrono::milliseconds limit);

    Descriptor socket_;
    int stop_signal_;
    std::string input_;
    size_t consumed_ = 0;
    std::string output_;
};

}  // namespace specgate::mocks
