#include "cli/mcp/channel.h"

#include <array>
#include <cerrno>
#include <cstdio>

#include <nlohmann/json.hpp>
#include <poll.h>
#include <unistd.h>

#include "specs/documents/json_text.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline cli::mcp {
namespace {

void send_message(Json message) {
    message["jsonrpc"] = "2.0";
    if (std::fputs((compact_json(message) + "\n").c_str(), stdout) < 0 ||
        std::fflush(stdout) != 0) {
        throw Error("the client has closed standard output");
    }
}

}  // namespace

std::vector<std::string> Channel::receive(std::chrono::milliseconds patience) {
    // poll passes over a negative descriptor, and then only waits.
    pollfd input{has_ended_ ? -1 : STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) {
        return {};
    }
    std::array<char, 65536> buffer{};
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    has_ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    const std::string_view arrived =
        has_ended_ ? "\n" : std::string_view(buffer.data(), std::max<ssize_t>(count, 0));
    unread_ += arrived;
    if (!contains(arrived, "\n")) {
        return {};
    }
    std::vector<std::string> lines = split(unread_, '\n');
    unread_ = std::move(lines.back());
    lines.pop_back();
    std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
    return lines;
}

// The two fields are for protocol 2026-07-28. Earlier ones allow them.
void send_result(const Json& id, Json result) {
    if (!result.empty()) {
        result["resultType"] = "complete";
        result["_meta"]["io.modelcontextprotocol/serverInfo"] = server_info();
    }
    send_message({{"id", id}, {"result", std::move(result)}});
}

void send_fault(const Json& id, Fault fault, const std::string& message, const Json& data) {
    Json error{{"code", static_cast<int>(fault)}, {"message", message}};
    if (!data.is_null()) {
        error["data"] = data;
    }
    send_message({{"id", id}, {"error", error}});
}

void send_notification(const std::string& method, const Json& parameters) {
    send_message({{"method", method}, {"params", parameters}});
}

Json server_info() {
    return {{"name", "specgate"}, {"version", SPECGATE_VERSION}};
}

}  // namespace specgate::inline cli::mcp
