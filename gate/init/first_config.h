// Writes a repository's first specgate.yaml.
#pragma once

#include <string>
#include <vector>

#include "gate/init/runners.h"
#include "gate/init/served_specs.h"
#include "gate/init/service.h"

namespace specgate::inline gate::setup {

struct FoundApi {
    std::string spec;
    std::vector<std::string> files;  // The spec, and those that it refers to.
    FoundService service;
    bool needs_credentials = false;
    std::string error;  // Why the spec cannot be used; empty if it can.
    ServedSpec served;  // Has no framework unless the service makes the spec.

    bool is_committed() const { return !files.empty(); }
};

std::vector<FoundApi> find_apis(const Survey& survey);

// What cannot work yet is written as a comment, with the reason. So is each `start`: the tests
// write data, and only a person knows which database a command would reach.
std::string write_first_config(const Survey& survey, const std::vector<FoundApi>& apis,
                               const std::vector<FoundSuite>& suites);

// Such as "setup: make" and "start: ./serve".
std::vector<std::string> config_lines_of(const FoundApi& api);

// As it is, where YAML reads that as the same text; or else quoted.
std::string yaml_text(const std::string& text);

}  // namespace specgate::inline gate::setup
