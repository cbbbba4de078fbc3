#include "specs/loader/versions.h"

#include <map>

#include <nlohmann/json.hpp>

#include "specs/schemas/pattern.h"
#include "specs/schemas/pending.h"
#include "support/text.h"

namespace specgate::inline specs {

Node Loading::follow(Node node) {
    Node target;
    attempt([&] {
        // Were the result assigned directly, GCC 12 would leave `target` unset after an exception.
        const Node followed = documents.follow(node);
        target = followed;
    });
    return target;
}

std::vector<std::pair<std::string, Node>> Loading::members_of(Node node) {
    std::vector<std::pair<std::string, Node>> members;
    attempt([&] { members = documents.follow(node).members(); });
    return members;
}

Pending Loading::pending_of(Node owner) {
    warn_of_bare_pending(owner, documents.remarks());
    return read_pending(owner);
}

bool is_set(Node flag) {
    return flag && flag.value() == true;
}

Parameter read_parameter_basics(Loading& loading, Node node) {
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
            .position = node.position(),
            .is_deprecated = is_set(node["deprecated"]) || is_set(node["x-deprecated"]),
            .allows_empty = is_set(node["allowEmptyValue"]),
            .pending = loading.pending_of(node)};
}

std::vector<std::pair<Response, Node>> responses_of(Loading& loading, Node operation) {
    static const Pattern status(R"(^[1-5](\d\d|XX)$)");
    std::vector<std::pair<Response, Node>> responses;
    const auto read = [&](const std::string& key, Node node) {
        if (key != "default" && !status.matches(uppercase(key))) {
            node.fail("\"" + key + "\" is not a status; use a code such as 200, 4XX or default");
        }
        const Node target = loading.follow(node);
        const Response response{.status = key == "default" ? key : uppercase(key),
                                .position = node.position(),
                                .pending = loading.pending_of(target)};
        responses.emplace_back(response, target);
    };
    for (const auto& member : loading.members_of(operation["responses"])) {
        if (!member.first.starts_with("x-")) {
            loading.attempt([&] { read(member.first, member.second); });
        }
    }
    if (responses.empty()) {
        loading.documents.remarks().add(Severity::notice, operation.position(),
                                        "this operation documents no response");
    }
    return responses;
}

}  // namespace specgate::inline specs
