#include "specs/loader/security.h"

#include <algorithm>
#include <map>

#include "support/text.h"

namespace specgate::inline specs {
namespace {

void read_api_key(Node node, SecurityScheme& scheme) {
    const std::string place = lowercase(node["in"].text());
    if (node["name"].text().empty() ||
        (place != "header" && place != "query" && place != "cookie")) {
        node.fail("an API key needs a `name`, and `in` with header, query or cookie");
    }
    scheme.key = node["name"].text();
    if (place != "header") {
        scheme.location = place == "query" ? Location::query : Location::cookie;
    }
}

std::string describe_flow(const std::string& kind, Node flow) {
    static const std::map<std::string, std::string> names_since_3{
        {"application", "clientCredentials"}, {"accessCode", "authorizationCode"}};
    std::string text = names_since_3.contains(kind) ? names_since_3.at(kind) : kind;
    for (const char* key :
         {"authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "openIdConnectUrl"}) {
        text += flow[key].is_text() ? " " + flow[key].text() : "";
    }
    return text;
}

std::vector<std::string> read_flows(Node node) {
    std::vector<std::string> flows;
    if (node["flow"].is_text() || node["openIdConnectUrl"]) {
        flows.push_back(describe_flow(node["flow"] ? node["flow"].text() : "openIdConnect", node));
    }
    for (const auto& [kind, flow] :
         (node["flows"].is_object() ? node["flows"] : Node()).members()) {
        if (!kind.starts_with("x-")) {
            flows.push_back(describe_flow(kind, flow));
        }
        if (flow["refreshUrl"].is_text()) {
            flows.push_back("refresh " + flow["refreshUrl"].text());
        }
    }
    return flows;
}

void read_definition(Node node, SecurityScheme& scheme) {
    const std::string type = lowercase(node["type"].text());
    scheme.position = node.position();
    if (type == "apikey") {
        read_api_key(node, scheme);
    } else if (type != "mutualtls") {
        const std::string written = type == "http" ? node["scheme"].text() : type;
        const std::string word = type == "oauth2" || type == "openidconnect" ? "bearer" : written;
        scheme.prefix = uppercase(word.substr(0, 1)) + lowercase(word).erase(0, 1);
        scheme.key = "Authorization";
        scheme.flows = read_flows(node);
    }
}

Node definitions_of(Loading& loading) {
    const Node root = loading.root;
    return loading.documents.follow(root["swagger"] ? root["securityDefinitions"]
                                                    : root["components"]["securitySchemes"]);
}

// Without its definition, only the cases about this credential are lost.
SecurityScheme read_scheme(Loading& loading, const std::string& name, Node use) {
    SecurityScheme scheme{.name = name, .position = use.position()};
    try {
        const Node definition = loading.documents.follow(definitions_of(loading)[name]);
        if (!definition["type"]) {
            use.fail("the security scheme " + name + " is not defined");
        }
        read_definition(definition, scheme);
        scheme.scopes = use.is_list() ? use.texts() : std::vector<std::string>();
        std::ranges::sort(scheme.scopes);
    } catch (const Error& error) {
        loading.warn(error.position(), error.reason());
    }
    return scheme;
}

}  // namespace

std::vector<SecurityRequirement> read_security(Loading& loading, Node operation) {
    std::vector<SecurityRequirement> requirements;
    const Node list = operation["security"] ? operation["security"] : loading.root["security"];
    for (const Node& item : list.items()) {
        SecurityRequirement& requirement = requirements.emplace_back();
        for (const auto& [name, scopes] : item.members()) {
            requirement.push_back(read_scheme(loading, name, scopes));
        }
    }
    return requirements;
}

std::vector<std::string> read_scheme_names(Loading& loading) {
    std::vector<std::string> names;
    try {
        for (const auto& member : definitions_of(loading).members()) {
            names.push_back(member.first);
        }
    } catch (const Error&) {
        // Each use of a scheme reports it.
    }
    return names;
}

}  // namespace specgate::inline specs
