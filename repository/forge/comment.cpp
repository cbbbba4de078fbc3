#include "repository/forge/comment.h"

#include <filesystem>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "repository/forge/forge.h"
#include "repository/forge/variables.h"
#include "specs/documents/uri.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

// Anyone can post our mark, and could then edit the verdict in a comment that is theirs. GitHub
// lets us write into such a comment; GitLab refuses.
bool is_by_outsider(const Json& comment) {
    const std::string role = text_at(comment, "/author_association");
    const bool is_insider = role == "OWNER" || role == "MEMBER" || role == "COLLABORATOR";
    return !role.empty() && !is_insider && text_at(comment, "/user/type") != "Bot";
}

bool try_rewriting(const CiContext& context, const std::string& id, const Json& content) {
    try {
        if (context.platform == Platform::github) {
            forge_send(context, "PATCH", "/issues/comments/" + id, content);
        } else {
            forge_send(context, "PUT",
                       fmt::format("/merge_requests/{}/notes/{}", context.pull_request, id),
                       content);
        }
        return true;
    } catch (const Error&) {
        return false;
    }
}

// Of "shop/orders/.github/workflows/checks.yml@refs/pull/7/merge". Two files may share a `name`.
std::string workflow_file() {
    const std::string path = split(job_variable("GITHUB_WORKFLOW_REF"), '@').front();
    return path.empty() ? job_variable("GITHUB_WORKFLOW") : split(path, '/').back();
}

// The workspace's own path differs from runner to runner.
std::string folder_in_workspace() {
    const std::string workspace = first_job_variable({"GITHUB_WORKSPACE", "CI_PROJECT_DIR"});
    const std::string folder =
        workspace.empty() ? "." : std::filesystem::relative(".", workspace).string();
    return folder == "." ? "" : folder;
}

}  // namespace

std::string name_of_job() {
    // GitLab's name has the values of a matrix in it. On GitHub, the action passes them on.
    std::vector<std::string> parts{
        workflow_file(), first_job_variable({"GITHUB_JOB", "CI_JOB_NAME"}), folder_in_workspace(),
        std::string(trim(job_variable("SPECGATE_JOB")))};
    std::erase(parts, "");
    return join(parts, " / ");
}

void keep_comment(const CiContext& context, const std::string& key, const std::string& markdown) {
    const std::string mark = "<!-- specgate " + percent_encode(key, " /") + " -->";
    const Json content{{"body", mark + "\n" + markdown}};
    const std::string comments =
        context.platform == Platform::github
            ? fmt::format("/issues/{}/comments", context.pull_request)
            : fmt::format("/merge_requests/{}/notes", context.pull_request);
    for (const Json& comment : forge_list(context, comments)) {
        if (text_at(comment, "/body").starts_with(mark) && !is_by_outsider(comment) &&
            try_rewriting(context, text_at(comment, "/id"), content)) {
            return;
        }
    }
    forge_send(context, "POST", comments, content);
}

}  // namespace specgate::inline repository
