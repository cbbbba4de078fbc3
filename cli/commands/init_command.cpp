#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "gate/init/set_up.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

using setup::Addition;
using setup::Setup;
using setup::SetupRequest;

Report init_report(const Setup& setup) {
    Report report{"SET UP", fmt::format("found {} and {}", count_of(setup.specs.size(), "spec"),
                                        count_of(setup.suites.size(), "test suite"))};
    for (const std::string& spec : setup.specs) {
        report.entries.push_back({"spec", {spec}});
    }
    for (const std::string& suite : setup.suites) {
        report.entries.push_back({"suite", {suite}});
    }
    for (const auto& [path, addition] : setup.files) {
        const char* remark =
            addition == Addition::kept ? " is there already, and is left as it is" : "";
        report.entries.push_back({std::string(name_of(addition)), {path + remark}});
    }
    for (const std::string& step : setup.steps) {
        report.entries.push_back(entry_of("next", step));
    }
    report.entries.push_back({"next", {"Run `specgate gate`."}});
    return report;
}

std::string init_json(const Setup& setup) {
    Json files = Json::array();
    for (const auto& [path, addition] : setup.files) {
        files.push_back({{"file", path}, {"outcome", name_of(addition)}});
    }
    return pretty_json({{"format", 1},
                        {"specs", setup.specs},
                        {"suites", setup.suites},
                        {"files", files},
                        {"next", setup.steps}});
}

ExitCode run_init(const SetupRequest& request, Format format) {
    const Setup setup = set_up(request);
    print_result(init_report(setup), init_json(setup), format);
    return ExitCode::success;
}

std::vector<Option> init_options(SetupRequest& request) {
    return {{.names = "--ci",
             .placeholder = "PLATFORM",
             .target = &request.ci,
             .help = "Write a job for github or gitlab",
             .choices = {"github", "gitlab"}},
            {"--source", "REPO@REF", &request.source, "Where that job takes specgate from"},
            {"--codeowners", "OWNER", &request.owners,
             "Have @user or @org/team review the specs, the config and the job; may be repeated"},
            {"--agents", "", &request.wants_agents, "Add a section to AGENTS.md"}};
}

}  // namespace

Subcommand init_command() {
    const auto request = std::make_shared<SetupRequest>();
    request->tool_version = SPECGATE_VERSION;
    return {"init",
            "Find the specs and test runners, and write specgate.yaml; it never overwrites",
            {"specgate init", "specgate init --ci github --codeowners @my-org/api-team --agents"},
            init_options(*request),
            [request](Format format) { return run_init(*request, format); },
            Reporting::summary};
}

}  // namespace specgate::inline cli
