#include "contracts/messages/request.h"

#include <algorithm>

#include "contracts/http/parameters.h"
#include "contracts/messages/bodies.h"
#include "contracts/messages/read_body.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/model/media_types.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// Every documented type is welcome, and JSON most, since it can be checked. An error's types are
// named too, since a service may write its errors as plain text for a client that does not ask.
std::string accepted_types(const Operation& operation) {
    const auto is_described_success = [](const Response& response) {
        return response.status.starts_with('2') && !response.contents.empty();
    };
    const bool describes_success = std::ranges::any_of(operation.responses, is_described_success);
    std::vector<std::string> types;
    for (const Response& response : operation.responses) {
        for (const Content& content : response.contents) {
            const bool is_first_choice = response.status.starts_with('2') || !describes_success;
            const bool is_best = is_first_choice && is_json(content.media_type);
            const char* weight = is_first_choice ? ";q=0.9" : ";q=0.5";
            const std::string essence = essence_of(content.media_type);
            const auto is_same = [&](const std::string& type) {
                return essence_of(type) == essence;
            };
            if (std::ranges::none_of(types, is_same)) {
                types.push_back(content.media_type + (is_best ? "" : weight));
            }
        }
    }
    // A success without documented content may come in any type.
    if (!describes_success && !types.empty() && !contains(join(types, ", "), "*/*")) {
        types.emplace_back("*/*;q=0.1");
    }
    return join(types, ", ");
}

void add_accept(const Operation& operation, const Inputs& inputs, HttpRequest& request) {
    if (!inputs.accept.empty()) {
        std::erase_if(request.headers,
                      [](const Header& header) { return lowercase(header.name) == "accept"; });
    }
    const std::string types = inputs.accept.empty() ? accepted_types(operation) : inputs.accept;
    if (!types.empty() && !find_header(request.headers, "Accept")) {
        request.headers.push_back({"Accept", types});
    }
}

bool describes_stream(const Operation& operation) {
    const auto has_items = [](const Content& content) {
        return (is_sequence(content, content.media_type) || contains(content.media_type, "*")) &&
               has_checkable_schema(content);
    };
    return std::ranges::any_of(operation.responses, [&](const Response& response) {
        return std::ranges::any_of(response.contents, has_items);
    });
}

std::string whole_query(const Parameter& parameter, const Json& value) {
    if (is_json(parameter.encoding.media_type)) {
        return percent_encode(compact_json(value));
    }
    return value.is_object() ? encode_form(value, {}) : percent_encode(plain_text(value), "=&%");
}

void add_parameters(const Inputs& inputs, HttpRequest& request) {
    std::vector<std::string> query;
    std::vector<std::string> cookies;
    for (const auto& [parameter, value] : inputs.parameters) {
        const std::string& name = parameter->name;
        switch (parameter->location) {
            case Location::path:
                request.target = replace_all(request.target, percent_encode("{" + name + "}"),
                                             encode_in_path(name, value, parameter->encoding));
                break;
            case Location::query:
                query.push_back(join(encode_as_pairs(name, value, parameter->encoding), "&"));
                break;
            case Location::query_string: query.push_back(whole_query(*parameter, value)); break;
            case Location::header:
                request.headers.push_back({name, encode_in_header(value, parameter->encoding)});
                break;
            case Location::cookie:
                cookies.push_back(join(encode_as_pairs(name, value, parameter->encoding), "; "));
                break;
        }
    }
    std::erase(query, "");
    if (!query.empty()) {
        request.target += (contains(request.target, "?") ? "&" : "?") + join(query, "&");
    }
    if (!cookies.empty()) {
        request.headers.push_back({"Cookie", join(cookies, "; ")});
    }
}

// The path, percent-encoded, with each "{name}" encoded whole so that it can be found again.
std::string encoded_template(const std::string& path) {
    std::string encoded;
    bool in_parameter = false;
    for (const char letter : path.substr(0, path.find('#'))) {
        in_parameter = letter == '{' || (in_parameter && letter != '}');
        encoded += percent_encode({&letter, 1}, in_parameter ? "" : "/:@!$&'()*+,;=?%");
    }
    return encoded;
}

}  // namespace

HttpRequest build_request(const Operation& operation, const Inputs& inputs) {
    HttpRequest request{operation.method, operation.detour + encoded_template(operation.path)};
    request.awaits_items = describes_stream(operation);
    add_parameters(inputs, request);
    add_accept(operation, inputs, request);
    if (inputs.content != nullptr) {
        std::optional<EncodedBody> body = encode_body(*inputs.content, inputs.body);
        if (!body) {
            throw Error(inputs.content->position,
                        "a body of type " + inputs.content->media_type +
                            " cannot be generated; give an example as text");
        }
        request.headers.push_back({"Content-Type", body->media_type});
        request.body = std::move(body->bytes);
    }
    for (const Header& header : request.headers) {
        if (!is_sendable(header)) {
            throw Error(operation.position, "the header " + header.name + " would not be one line");
        }
    }
    if (!is_sendable({request.method})) {
        throw Error(operation.position, "the method is not one word");
    }
    return request;
}

}  // namespace specgate::inline contracts
