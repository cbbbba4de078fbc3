#include "specs/loader/security.h"

#include "support/text.h"

namespace specgate {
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
    }
}

// Without its definition, only the cases about this credential are lost.
SecurityScheme read_scheme(Loading& loading, const std::string& name, Node use) {
    SecurityScheme scheme{.name = name, .position = use.position()};
    try {
        DocumentSet& documents = loading.documents;
        const Node definitions = loading.root["swagger"]
                                     ? loading.root["securityDefinitions"]
                                     : loading.root["components"]["securitySchemes"];
        const Node definition = documents.follow(documents.follow(definitions)[name]);
        if (!definition["type"]) {
            use.fail("the security scheme " + name + " is not defined");
        }
        read_definition(definition, scheme);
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

}  // namespace specgate
