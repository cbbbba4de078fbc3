#include "repository/forge/forge.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runner/services/http_client.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

constexpr size_t page_size = 100;
constexpr int max_pages = 100;

HttpRequest request_for(const CiContext& context, const std::string& method,
                        const std::string& path) {
    HttpRequest request{.method = method};
    if (context.platform == Platform::github) {
        request.target = "/repos/" + percent_encode(context.repository, "/") + path;
        request.headers = {{"Accept", "application/vnd.github+json"},
                           {"X-GitHub-Api-Version", "2022-11-28"}};
    } else {
        request.target = "/projects/" + percent_encode(context.repository) + path;
    }
    const std::string token(trim(context.token));
    if (!token.empty()) {
        request.headers.push_back(context.platform == Platform::github
                                      ? Header{"Authorization", "Bearer " + token}
                                      : Header{"PRIVATE-TOKEN", token});
    }
    if (!std::ranges::all_of(request.headers, is_sendable)) {
        throw Error(token_variable_of(context.platform) + " is not one line of text");
    }
    return request;
}

std::string describe_refusal(const CiContext& context, const HttpResponse& response) {
    std::string reason = text_at(parse_json(response.body).value_or(Json()), "/message");
    if (!trim(context.token).empty()) {
        reason = replace_all(reason, trim(context.token), "[token]");
    }
    std::string text = std::to_string(response.status);
    text += reason.empty() ? "" : " (" + abbreviate(reason, 200) + ")";
    if (response.status == 401 || response.status == 403 || response.status == 404) {
        text += fmt::format(
            fmt::runtime(context.token.empty() ? "; set {}" : "; check the permissions of {}"),
            token_variable_of(context.platform));
    }
    return text;
}

HttpResponse exchange_with(const CiContext& context, const HttpRequest& request) {
    const std::string forge = name_of(context.platform);
    if (context.api_url.empty() || context.repository.empty()) {
        throw Error("the job's variables do not name the repository and the API of " + forge);
    }
    Exchange exchange = send_request({.address = parse_address(context.api_url)}, request);
    const std::string call = request.method + " " + split(request.target, '?')[0];
    if (exchange.mishap != Mishap::none) {
        throw Error(fmt::format("{} did not answer {}: {}", forge, call, exchange.detail));
    }
    if (!is_success(exchange.response.status)) {
        throw Error(fmt::format("{} answered {} with {}", forge, call,
                                describe_refusal(context, exchange.response)));
    }
    return std::move(exchange.response);
}

Json body_of(const CiContext& context, const HttpResponse& response) {
    std::optional<Json> body = parse_json(response.body.empty() ? "null" : response.body);
    if (!body) {
        throw Error(name_of(context.platform) + " answered with something other than JSON");
    }
    return std::move(*body);
}

// The link itself is not followed, so the token goes to one address only.
bool has_next_page(const HttpResponse& response) {
    return contains(find_header(response.headers, "Link").value_or(""), "rel=\"next\"") ||
           !find_header(response.headers, "X-Next-Page").value_or("").empty();
}

}  // namespace

Json forge_get(const CiContext& context, const std::string& path) {
    return body_of(context, exchange_with(context, request_for(context, "GET", path)));
}

Json forge_send(const CiContext& context, const std::string& method, const std::string& path,
                const Json& body) {
    HttpRequest request = request_for(context, method, path);
    request.headers.push_back({"Content-Type", "application/json"});
    request.body = compact_json(body);
    return body_of(context, exchange_with(context, request));
}

std::vector<Json> forge_list(const CiContext& context, const std::string& path,
                             const std::string& member) {
    std::vector<Json> items;
    for (int page = 1; page <= max_pages; ++page) {
        const std::string target = fmt::format("{}{}per_page={}&page={}", path,
                                               contains(path, "?") ? '&' : '?', page_size, page);
        const HttpResponse response = exchange_with(context, request_for(context, "GET", target));
        const Json body = body_of(context, response);
        const Json* list = find_at(body, member.empty() ? "" : "/" + member);
        if (list == nullptr || !list->is_array()) {
            throw Error(fmt::format("{} gave no list for {}", name_of(context.platform), path));
        }
        items.insert(items.end(), list->begin(), list->end());
        if (!has_next_page(response)) {
            return items;
        }
    }
    throw Error(fmt::format("{} has too many pages for {}", name_of(context.platform), path));
}

std::string text_at(const Json& answer, std::string_view pointer) {
    const Json* value = find_at(answer, pointer);
    return value == nullptr || value->is_null() ? "" : plain_text(*value);
}

}  // namespace specgate::inline repository
