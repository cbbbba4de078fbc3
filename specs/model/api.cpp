#include "specs/model/api.h"

#include <algorithm>
#include <array>

namespace specgate::inline specs {

std::string name_of(const Operation& operation) {
    return operation.method + " " + operation.path;
}

std::string shape_of(std::string_view name) {
    std::string shape;
    bool in_parameter = false;
    for (const char letter : name) {
        in_parameter = in_parameter && letter != '}';
        if (!in_parameter) {
            shape += letter;
        }
        in_parameter = in_parameter || letter == '{';
    }
    return shape;
}

const Operation* find_operation(const Api& api, std::string_view name) {
    const std::string shape = shape_of(name);
    const auto found = std::ranges::find_if(api.operations, [&](const Operation& operation) {
        return shape_of(name_of(operation)) == shape;
    });
    return found == api.operations.end() ? nullptr : &*found;
}

const std::string& base_path_of(const Operation& operation, const Api& api) {
    return operation.servers.empty() ? api.base_path : operation.servers[0].base_path;
}

std::string_view name_of(Location location) {
    constexpr auto names =
        std::to_array<std::string_view>({"path", "query", "header", "cookie", "querystring"});
    return names.at(static_cast<size_t>(location));
}

const Response* find_response(const Operation& operation, int status) {
    const std::string range = std::to_string(status / 100) + "XX";
    for (const std::string& key : {std::to_string(status), range, std::string("default")}) {
        const auto found = std::ranges::find(operation.responses, key, &Response::status);
        if (found != operation.responses.end()) {
            return &*found;
        }
    }
    return nullptr;
}

bool documents(const Operation& operation, std::string_view status) {
    return std::ranges::count(operation.responses, status, &Response::status) > 0;
}

bool documents(const Operation& operation, int status) {
    return documents(operation, std::to_string(status));
}

bool needs_credentials(const Operation& operation) {
    return !operation.security.empty() &&
           std::ranges::none_of(operation.security, &SecurityRequirement::empty);
}

std::map<std::string, SecurityScheme> security_schemes_of(const Api& api) {
    std::map<std::string, SecurityScheme> schemes;
    for (const Operation& operation : api.operations) {
        for (const SecurityRequirement& requirement : operation.security) {
            for (const SecurityScheme& scheme : requirement) {
                schemes.emplace(scheme.name, scheme);
            }
        }
    }
    return schemes;
}

bool is_safe_method(std::string_view method) {
    return method == "GET" || method == "HEAD" || method == "OPTIONS" || method == "TRACE" ||
           method == "QUERY";
}

}  // namespace specgate::inline specs
