// JSON-RPC over standard input and output, one message to a line.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "support/json.h"

namespace specgate::inline cli::mcp {

class Channel {
public:
    // The whole lines that arrive before `patience` runs out.
    std::vector<std::string> receive(std::chrono::milliseconds patience);

    bool has_ended() const { return has_ended_; }

private:
    std::string unread_;
    bool has_ended_ = false;
};

enum class Fault {
    not_json = -32700,
    not_a_request = -32600,
    unknown_method = -32601,
    bad_parameters = -32602,
    unknown_version = -32022,
};

// Each throws an Error if the client is gone.
void send_result(const Json& id, Json result);
void send_fault(const Json& id, Fault fault, const std::string& message, const Json& data);
void send_notification(const std::string& method, const Json& parameters);

Json server_info();

}  // namespace specgate::inline cli::mcp
