#include "runner/services/readiness.h"

#include <fmt/format.h>

#include "specs/documents/uri.h"
#include "support/text.h"

namespace specgate::inline runner {

std::string find_unreadiness(Connection connection, const std::string& path) {
    if (!accepts_connections(connection.address)) {
        return "nothing listens at " + origin_of(connection.address);
    }
    if (path.empty()) {
        return "";
    }
    std::vector<std::string> targets{
        percent_encode(path.starts_with('/') ? path : "/" + path, "/?&=%:")};
    if (!connection.address.path.empty()) {
        targets.push_back(connection.address.path + targets[0]);
    }
    connection.address.path.clear();
    connection.timeout = Seconds(5);

    // No credentials are sent, so that asking does not use up a secured operation's first call.
    std::vector<std::string> answers;
    bool is_guarded = false;
    bool is_failing = false;
    for (const std::string& target : targets) {
        const Exchange exchange = send_request(connection, {"GET", target});
        const int status = exchange.response.status;
        if (exchange.mishap != Mishap::none) {
            return fmt::format("GET {} gets no answer: {}", target, exchange.detail);
        }
        if (status < 300) {
            return "";
        }
        is_guarded = is_guarded || status < 400 || status == 401 || status == 403;
        is_failing = is_failing || status >= 500;
        answers.push_back(fmt::format("GET {} answers {}", target, status));
    }
    return is_guarded && !is_failing ? "" : join(answers, ", and ");
}

}  // namespace specgate::inline runner
