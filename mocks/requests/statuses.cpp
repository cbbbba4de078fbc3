#include "mocks/requests/statuses.h"

#include <algorithm>
#include <map>

#include "contracts/messages/examples.h"

namespace specgate::mocks {
namespace {

bool is_success(const Response& response) {
    return response.status.starts_with('2') || response.status.starts_with('3');
}

}  // namespace

int status_of(const Response& response, const Operation& operation) {
    const bool is_default = response.status == "default";
    if (!is_default && !response.status.ends_with("XX")) {
        return std::stoi(response.status);
    }
    int first = (response.status[0] - '0') * 100;
    if (is_default) {
        const bool has_success = std::ranges::any_of(operation.responses, is_success);
        first = has_success ? (find_response(operation, 599) == &response ? 500 : 400) : 200;
    }
    for (int status = first; status < first + 100; ++status) {
        if (find_response(operation, status) == &response) {
            return status;
        }
    }
    return first;
}

int usual_status(const Operation& operation) {
    int lowest = 0;
    for (const Response& response : operation.responses) {
        const int status = status_of(response, operation);
        // A range such as 2XX yields to a status that is named.
        const bool yields = response.status.ends_with("XX") && lowest / 100 == status / 100;
        if (status >= 200 && !yields && (lowest == 0 || status < lowest)) {
            lowest = status;
        }
    }
    return lowest == 0 ? 200 : lowest;
}

int status_of_example(const Operation& operation, const std::string& name) {
    for (const Response& response : operation.responses) {
        if (has_example(response, name)) {
            return status_of(response, operation);
        }
    }
    return 0;
}

std::string title_of(int status) {
    static const std::map<int, std::string> titles{
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {406, "Not Acceptable"},
        {409, "Conflict"},
        {413, "Content Too Large"},
        {415, "Unsupported Media Type"},
        {422, "Unprocessable Content"},
        {429, "Too Many Requests"},
        {431, "Request Header Fields Too Large"},
        {500, "Internal Server Error"},
        {501, "Not Implemented"},
        {502, "Bad Gateway"},
        {503, "Service Unavailable"},
        {504, "Gateway Timeout"},
        {507, "Insufficient Storage"},
    };
    const auto found = titles.find(status);
    return found == titles.end() ? "Error" : found->second;
}

}  // namespace specgate::mocks
