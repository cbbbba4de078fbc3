#include "mocks/serving/admin_access.h"

#include <algorithm>

#include <fmt/format.h>

#include "contracts/resources/path_parts.h"
#include "mocks/requests/refusal.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

// An address, localhost, or a name without a dot, as a container has. Public DNS gives none of
// them.
bool is_beyond_public_dns(const std::string& host) {
    static const Pattern local(R"(^(\[[\da-f:.]+\]|[\d.]+|[\w-]*|[\w.-]+\.localhost)(:\d+)?$)");
    return local.matches(host);
}

}  // namespace

void require_admin_access(const HttpRequest& request, const std::vector<std::string>& trusted) {
    const std::string host = lowercase(find_header(request.headers, "Host").value_or(""));
    const std::string own = "http://" + host;
    const std::string origin = lowercase(find_header(request.headers, "Origin").value_or(own));
    const auto is_trusted = [&](const std::string& asking) {
        return std::ranges::any_of(trusted, [&](const std::string& given) {
            return lowercase(without_final_slash(given)) == asking;
        });
    };
    const auto refuse = [](const char* header, const std::string& asking) {
        return refusal(403, "origin", fmt::format("header {}", header),
                       fmt::format("the mock's own routes are closed to {0}; start it with "
                                   "--admin-origin {0} to open them",
                                   abbreviate(asking, 200)));
    };
    if (!is_beyond_public_dns(host) && !is_trusted(own)) {
        throw refuse("Host", own);
    }
    if (origin != own && !is_trusted(origin)) {
        throw refuse("Origin", origin);
    }
}

}  // namespace specgate::mocks
