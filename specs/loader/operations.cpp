#include "specs/loader/operations.h"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "specs/loader/security.h"
#include "specs/loader/servers.h"
#include "specs/schemas/pending.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

constexpr std::array methods{"get",  "put",   "post",  "delete", "options",
                             "head", "patch", "trace", "query"};

// An operation's own parameters replace those of its path that have the same name and place.
void add_or_replace(Node parameter, std::vector<Node>& parameters) {
    if (!parameter["name"] || !parameter["in"]) {
        parameter.fail("a parameter needs `name` and `in`");
    }
    const std::string name = parameter["name"].text();
    const std::string place = parameter["in"].text();
    std::erase_if(parameters, [&](Node earlier) {
        return earlier["name"].text() == name && earlier["in"].text() == place;
    });
    parameters.push_back(parameter);
}

std::vector<Node> parameters_of(Loading& loading, Node path_item, Node operation) {
    std::vector<Node> parameters;
    for (const Node& owner : {path_item, operation}) {
        std::vector<Node> items;
        loading.attempt([&] { items = owner["parameters"].items(); });
        for (const Node& item : items) {
            loading.attempt([&] { add_or_replace(loading.documents.follow(item), parameters); });
        }
    }
    return parameters;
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
    loading.attempt([&] { operation.security = read_security(loading, node); });
    operation.id = node["operationId"].is_text() ? node["operationId"].text() : "";
    operation.is_deprecated = is_set(node["deprecated"]);
    operation.sunset = node["x-sunset"].is_text() ? node["x-sunset"].text() : "";
    operation.pending = loading.pending_of(node[pending_key] ? node : path_item);
    loading.attempt([&] { operation.latency = read_latency(node["x-max-latency-ms"]); });

    const auto read_messages =
        loading.root["swagger"] ? read_swagger2_messages : read_openapi3_messages;
    read_messages(loading, node, parameters_of(loading, path_item, node), operation);
    if (operation.path.starts_with('/')) {
        declare_path_parameters(loading, operation);
        loading.attempt([&] { read_own_servers(loading, path_item, node, operation); });
    }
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

}  // namespace

void read_path_item(Loading& loading, const std::string& path, Node written, OperationList& list) {
    // What stands beside a path item's $ref adds to it.
    for (const Node& item : {loading.follow(written), written["$ref"] ? written : Node()}) {
        for (const auto& named : operations_of(item)) {
            loading.attempt([&] {
                const Node node = loading.documents.follow(named.second);
                Operation operation = read_operation(loading, {named.first, path}, item, node);
                list.sorted[{path, named.first}] = std::move(operation);
                if (node["callbacks"]) {
                    list.callbacks.emplace_back(named.first + " " + path, node["callbacks"]);
                }
            });
        }
    }
}

std::vector<Operation> OperationList::take() {
    std::vector<Operation> operations;
    operations.reserve(sorted.size());
    for (auto& entry : sorted) {
        operations.push_back(std::move(entry.second));
    }
    return operations;
}

OperationList read_paths(Loading& loading) {
    OperationList list;
    const auto read = [&](const std::string& path, Node written) {
        if (!path.starts_with('/')) {
            written.fail("the path \"" + path + "\" must start with /");
        }
        read_path_item(loading, path, written, list);
    };
    for (const auto& path : loading.documents.follow(loading.root["paths"]).members()) {
        if (!path.first.starts_with("x-")) {
            loading.attempt([&] { read(path.first, path.second); });
        }
    }
    return list;
}

}  // namespace specgate::inline specs
