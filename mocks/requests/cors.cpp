#include "mocks/requests/cors.h"

#include "support/text.h"

namespace specgate::mocks {

bool is_preflight(const HttpRequest& request) {
    return request.method == "OPTIONS" &&
           find_header(request.headers, "Access-Control-Request-Method").has_value();
}

HttpResponse answer_preflight(const HttpRequest& request) {
    HttpResponse response{204, {{"Access-Control-Max-Age", "600"}}};
    for (const auto& [asked, granted] : {std::pair{"Method", "Methods"}, {"Headers", "Headers"}}) {
        const auto choice =
            find_header(request.headers, std::string("Access-Control-Request-") + asked);
        if (choice) {
            response.headers.push_back({std::string("Access-Control-Allow-") + granted, *choice});
        }
    }
    return response;
}

// With credentials, browsers take "*" literally; so the origin and the headers are named.
void add_cors_headers(const HttpRequest& request, HttpResponse& response) {
    const std::optional<std::string> origin = find_header(request.headers, "Origin");
    if (!origin) {
        return;
    }
    std::erase_if(response.headers, [](const Header& header) {
        const std::string name = lowercase(header.name);
        return name == "access-control-allow-origin" || name == "access-control-expose-headers" ||
               name == "access-control-allow-credentials";
    });
    std::vector<std::string> names;
    names.reserve(response.headers.size());
    for (const Header& header : response.headers) {
        names.push_back(header.name);
    }
    if (!names.empty() && !is_preflight(request)) {
        response.headers.push_back({"Access-Control-Expose-Headers", join(names, ", ")});
    }
    response.headers.push_back({"Access-Control-Allow-Origin", *origin});
    response.headers.push_back({"Access-Control-Allow-Credentials", "true"});
    response.headers.push_back({"Vary", "Origin"});
}

}  // namespace specgate::mocks
