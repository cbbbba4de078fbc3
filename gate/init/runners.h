// Finds a repository's test runners, and how each writes a report.
#pragma once

#include <string>
#include <vector>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

struct FoundSuite {
    std::string name;
    std::string run;
    std::string setup;
    std::string dir;
    std::string env;                   // As YAML.
    std::string needs;                 // What must be done before `run` can work; empty if nothing.
    bool runs_inner_projects = false;  // Those of its runner, in the folders below `dir`.
};

std::vector<FoundSuite> find_suites(const Survey& survey);

std::vector<std::string> python_tests(const Survey& survey, const std::string& folder);

// Each is given the folder of a project's manifest, and adds the suites that it sees there.
void add_pytest(const Survey& survey, const std::string& folder, std::vector<FoundSuite>& suites);
void add_node(const Survey& survey, const std::string& folder, std::vector<FoundSuite>& suites);

}  // namespace specgate::inline gate::setup
