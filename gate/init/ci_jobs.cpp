// The templates work as they stand, so each fitting replaces a piece of their text.
#include "gate/init/ci_jobs.h"

#include <setup_templates.h>

#include "gate/init/first_config.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

std::string with_source(std::string_view job, const JobSource& from) {
    const std::string release = "@v" + from.version;
    const std::string source = from.source.empty() ? unnamed_source : from.source;
    return replace_all(std::string(job), unnamed_source + release,
                       contains(source, "@") ? source : source + release);
}

// The paragraph goes with the comment above it.
std::string without_workflow(std::string job) {
    const size_t key = job.find("\nworkflow:");
    const size_t start = job.rfind("\n\n", key);
    return job.erase(start, job.find("\n\n", key) - start);
}

}  // namespace

std::string github_job_text(const JobSource& source, const std::string& default_branch) {
    const std::string branches = "branches:\n      - ";
    return replace_all(with_source(embedded::github_yml, source), branches + "main",
                       branches + yaml_text(default_branch.empty() ? "main" : default_branch));
}

std::string gitlab_job_text(const JobSource& source, const GitlabFit& fit) {
    static const Pattern release(R"(@v\d+\.\d+\.\d+)");
    const std::string name =
        release.matches(source.source) ? source.source : split(source.source, '@').front();
    std::string job = with_source(embedded::gitlab_yml, {name, source.version});
    job = replace_all(job, "stage: test", "stage: " + yaml_text(fit.stage));
    if (fit.place == GitlabPlace::branch_pipeline) {
        job = replace_all(job, R"(if: $CI_PIPELINE_SOURCE == "merge_request_event")",
                          "if: $CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH");
    }
    return fit.place == GitlabPlace::new_merge_request_pipeline ? job : without_workflow(job);
}

}  // namespace specgate::inline gate::setup
