// Calls the REST API of GitHub or GitLab, about the repository that the job runs for.
#pragma once

#include <string>
#include <vector>

#include "repository/forge/ci_context.h"
#include "support/json.h"

namespace specgate::inline repository {

// A path goes on from the repository's own: "/issues/7/comments", "/merge_requests/7/notes".
// Anything but a success in JSON is thrown as an Error, which never holds the token.
Json forge_get(const CiContext& context, const std::string& path);
Json forge_send(const CiContext& context, const std::string& method, const std::string& path,
                const Json& body);

// The items of all pages. `member` names the list, where a page is an object.
std::vector<Json> forge_list(const CiContext& context, const std::string& path,
                             const std::string& member = "");

// The scalar at a JSON pointer into an answer, as text. Empty if it is absent or null.
std::string text_at(const Json& answer, std::string_view pointer);

}  // namespace specgate::inline repository
