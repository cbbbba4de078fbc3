// Sets specgate up in a repository.
#pragma once

#include <string>
#include <vector>

#include "gate/init/additions.h"

namespace specgate::inline gate::setup {

struct SetupRequest {
    std::string ci;      // "github", "gitlab", or empty for no job.
    std::string source;  // Where the job gets specgate: "org/specgate@REF". May be empty.
    std::vector<std::string> owners;
    bool wants_agents = false;
    std::string tool_version;  // The release that a job is pinned to.
};

struct Setup {
    std::vector<std::string> specs;
    std::vector<std::string> suites;
    std::vector<std::pair<std::string, Addition>> files;
    std::vector<std::string> steps;  // What is left for a person to do.
};

// In the repository that holds the current folder. A bad request throws before anything is written.
Setup set_up(const SetupRequest& request);

}  // namespace specgate::inline gate::setup
