// The text of the CI job that `init` writes, fitted to the repository.
#pragma once

#include <string>

#include "gate/init/gitlab_fit.h"

namespace specgate::inline gate::setup {

// No user of GitHub can have this name, so a job that is left as it is runs nobody's code.
constexpr const char* unnamed_source = "YOUR_ORG/specgate";

// `source` is "org/specgate", with or without "@REF"; or empty. `version` is this program's.
struct JobSource {
    std::string source;
    std::string version;
};

std::string github_job_text(const JobSource& source, const std::string& default_branch);

// GitLab's job downloads a release, so a REF that names none gives way to this program's version.
std::string gitlab_job_text(const JobSource& source, const GitlabFit& fit);

}  // namespace specgate::inline gate::setup
