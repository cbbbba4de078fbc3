// Recognises the frameworks that make a spec from the code, and serve it.
#pragma once

#include <string>
#include <vector>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

struct ServedSpec {
    std::string framework;  // "FastAPI"
    std::string folder;     // Of its project; "" for the root.
    std::string url;        // The path at which the service has it.
};

// One for each project that uses FastAPI, NestJS with its Swagger module, or springdoc.
std::vector<ServedSpec> find_served_specs(const Survey& survey);

}  // namespace specgate::inline gate::setup
