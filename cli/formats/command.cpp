#include "cli/formats/command.h"

#include <map>

namespace specgate::inline cli {

std::string summary_of_group(const std::string& name) {
    static const std::map<std::string, std::string> summaries{
        {"generate", "Write files from a spec"},
        {"history", "Prune, export and merge the history of runs"}};
    return summaries.at(name);
}

void append(std::vector<Option>& options, const std::vector<Option>& more) {
    options.insert(options.end(), more.begin(), more.end());
}

Option seconds_option(const char* flag, double& seconds, const char* help) {
    return {flag, "SECONDS", &seconds, help, Demand::none, {{0.001, 86400}}};
}

Option spec_option(std::string& spec) {
    return {"SPEC", "FILE", &spec, "An OpenAPI or Swagger file", Demand::presence};
}

std::vector<Option> sending_options(int& workers, bool& allows_writes) {
    return {{"--workers",
             "N",
             &workers,
             "How many reads may overlap (default 1)",
             Demand::none,
             {{1, 256}}},
            {"--allow-writes", "", &allows_writes,
             "Send POST, PUT, PATCH and DELETE to a service that is not local"}};
}

}  // namespace specgate::inline cli
