#include "specs/load_api.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "specs/documents/uri.h"
#include "specs/loader/versions.h"
#include "support/text.h"

namespace specgate {
namespace {

constexpr std::array methods{"get",  "put",   "post",  "delete", "options",
                             "head", "patch", "trace", "query"};

Dialect read_dialect(Node root) {
    if (const Node version = root["swagger"]) {
        if (version.text() != "2.0" && version.text() != "2") {
            version.fail("Swagger " + version.text() + " is not supported; 2.0 is");
        }
        return Dialect::swagger2;
    }
    if (!root["openapi"]) {
        root.fail("this is not an OpenAPI spec: it has neither `openapi` nor `swagger`");
    }
    const std::string version = root["openapi"].text() + ".";
    if (version.starts_with("3.0.")) {
        return Dialect::openapi30;
    }
    if (!version.starts_with("3.1.") && !version.starts_with("3.2.")) {
        root["openapi"].fail("OpenAPI " + root["openapi"].text() +
                             " is not supported; 3.0, 3.1 and 3.2 are");
    }
    return Dialect::draft2020;
}

std::string read_base_path(Node root) {
    std::string url = root["basePath"].text();
    if (const auto servers = root["servers"].items(); !servers.empty()) {
        url = servers[0]["url"].text();
        for (const auto& [name, variable] : servers[0]["variables"].members()) {
            url = replace_all(url, fmt::format("{{{}}}", name), variable["default"].text());
        }
    }
    std::vector<std::string> segments = split(path_of_url(url), '/');
    std::erase(segments, "");
    std::erase(segments, ".");
    return segments.empty() ? "" : "/" + join(segments, "/");
}

// An operation's own parameters replace those of its path that have the same name and place.
std::vector<Node> parameters_of(Loading& loading, Node path_item, Node operation) {
    std::vector<Node> parameters;
    for (const Node& owner : {path_item, operation}) {
        for (const Node& item : owner["parameters"].items()) {
            const Node parameter = loading.documents.follow(item);
            if (!parameter["name"] || !parameter["in"]) {
                parameter.fail("a parameter needs `name` and `in`");
            }
            std::erase_if(parameters, [&](Node earlier) {
                return earlier["name"].text() == parameter["name"].text() &&
                       earlier["in"].text() == parameter["in"].text();
            });
            parameters.push_back(parameter);
        }
    }
    return parameters;
}

std::vector<SecurityRequirement> read_security(Node list) {
    std::vector<SecurityRequirement> requirements;
    for (const Node& item : list.items()) {
        SecurityRequirement& requirement = requirements.emplace_back();
        for (const auto& scheme : item.members()) {
            requirement.push_back(scheme.first);
        }
    }
    return requirements;
}

std::optional<LatencyBudget> read_latency(Node node) {
    if (!node) {
        return std::nullopt;
    }
    if (!node.value().is_number() || node.number() <= 0) {
        node.fail("x-max-latency-ms must be a number of milliseconds above 0");
    }
    return LatencyBudget{node.number(), node.position()};
}

// Real specs forget to declare a path's parameters; any text will then do.
void declare_path_parameters(Loading& loading, Operation& operation) {
    const std::vector<std::string> parts = split(operation.path, '{');
    for (size_t index = 1; index < parts.size(); ++index) {
        const std::string name = parts[index].substr(0, parts[index].find('}'));
        const auto declares = [&](const Parameter& parameter) {
            return parameter.location == Location::path && parameter.name == name;
        };
        if (std::ranges::none_of(operation.parameters, declares)) {
            loading.warn(operation.position, "the path parameter {" + name + "} is not declared");
            operation.parameters.push_back({.name = name,
                                            .location = Location::path,
                                            .required = true,
                                            .encoding = {Style::simple, false},
                                            .position = operation.position});
        }
    }
}

Operation read_operation(Loading& loading, Operation operation, Node path_item, Node node) {
    if (!node.is_object()) {
        node.fail("an operation must have keys, such as `responses`");
    }
    operation.position = node.position();
    operation.security =
        read_security(node["security"] ? node["security"] : loading.root["security"]);
    operation.latency = read_latency(node["x-max-latency-ms"]);

    const auto read_messages =
        loading.root["swagger"] ? read_swagger2_messages : read_openapi3_messages;
    read_messages(loading, node, parameters_of(loading, path_item, node), operation);
    declare_path_parameters(loading, operation);
    std::ranges::sort(operation.parameters, {}, [](const Parameter& parameter) {
        return std::tie(parameter.location, parameter.name);
    });
    return operation;
}

std::vector<std::pair<std::string, Node>> operations_of(Node path_item) {
    auto operations = path_item["additionalOperations"].members();
    for (const auto& [key, node] : path_item.members()) {
        if (std::ranges::find(methods, lowercase(key)) != methods.end()) {
            operations.emplace_back(uppercase(key), node);
        }
    }
    return operations;
}

std::vector<Operation> read_operations(Loading& loading) {
    std::map<std::pair<std::string, std::string>, Operation> sorted;
    for (const auto& [path, written] : loading.documents.follow(loading.root["paths"]).members()) {
        if (path.starts_with("x-")) {
            continue;
        }
        if (!path.starts_with('/')) {
            written.fail("the path \"" + path + "\" must start with /");
        }
        // What stands beside a path item's $ref adds to it.
        for (const Node& item :
             {loading.documents.follow(written), written["$ref"] ? written : Node()}) {
            for (const auto& [method, node] : operations_of(item)) {
                sorted[{path, method}] =
                    read_operation(loading, {method, path}, item, loading.documents.follow(node));
            }
        }
    }
    std::vector<Operation> operations;
    operations.reserve(sorted.size());
    for (auto& entry : sorted) {
        operations.push_back(std::move(entry.second));
    }
    return operations;
}

struct Storage {
    DocumentSet documents;
    std::optional<SchemaSet> schemas;
};

}  // namespace

Api load_api(const FileTree& files, const std::string& path) {
    const auto storage = std::make_shared<Storage>(Storage{DocumentSet(files)});
    const Node root = storage->documents.open(std::filesystem::path(path).lexically_normal());
    if (!root) {
        throw Error({path}, "there is no such file");
    }
    const Dialect dialect = read_dialect(root);
    if (!root["paths"] && dialect != Dialect::draft2020) {
        root.fail("the spec has no `paths`");
    }
    Loading loading{root, storage->documents,
                    storage->schemas.emplace(storage->documents, dialect)};

    Api api{.base_path = read_base_path(root), .operations = read_operations(loading)};
    loading.warnings.insert(loading.schemas.warnings().begin(), loading.schemas.warnings().end());
    api.files = storage->documents.paths();
    api.digest = storage->documents.digest();
    api.warnings.assign(loading.warnings.begin(), loading.warnings.end());
    api.storage = storage;
    return api;
}

Api load_api(const std::string& path) {
    return load_api(DiskTree(".", boundary_of(path)), path);
}

}  // namespace specgate
