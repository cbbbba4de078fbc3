#include "specs/loader/versions.h"

#include <map>

#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate {

Parameter read_parameter_basics(Node node) {
    static const std::map<std::string, Location> locations{
        {"path", Location::path},
        {"query", Location::query},
        {"header", Location::header},
        {"cookie", Location::cookie},
        {"querystring", Location::query_string},
    };
    const auto location = locations.find(node["in"].text());
    if (location == locations.end()) {
        node["in"].fail("a parameter cannot be in \"" + node["in"].text() +
                        "\"; use path, query, header or cookie");
    }
    return {.name = node["name"].text(),
            .location = location->second,
            .required = location->second == Location::path || node["required"].flag_or(false),
            .position = node.position()};
}

std::vector<std::pair<Response, Node>> responses_of(Loading& loading, Node operation) {
    static const Pattern status(R"(^[1-5](\d\d|XX)$)");
    std::vector<std::pair<Response, Node>> responses;
    for (const auto& [key, node] : loading.documents.follow(operation["responses"]).members()) {
        if (key.starts_with("x-")) {
            continue;
        }
        if (key != "default" && !status.matches(uppercase(key))) {
            node.fail("\"" + key + "\" is not a status; use a code such as 200, 4XX or default");
        }
        const Response response{.status = key == "default" ? key : uppercase(key),
                                .position = node.position()};
        responses.emplace_back(response, loading.documents.follow(node));
    }
    if (responses.empty()) {
        loading.warn(operation.position(), "this operation documents no response");
    }
    return responses;
}

}  // namespace specgate
