#include <memory>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "cli/reports/assertions_report.h"
#include "gate/config/nearby_config.h"
#include "gate/sources/test_file_reading.h"

namespace specgate::inline cli {
namespace {

ExitCode run_assertions(const std::string& path, Format format) {
    const Suite suite = read_test_file(path);
    const Secrets secrets = nearby_secrets();
    print_result(report_of(suite, secrets),
                 wants_json(format) ? assertions_to_json(suite, secrets) : "", format);
    return ExitCode::success;
}

}  // namespace

Subcommand assertions_command() {
    const auto path = std::make_shared<std::string>();
    return {"assertions",
            "Show the tests of a file as the loosening check reads them",
            {"specgate assertions tests/test_orders.py"},
            {{"FILE", "FILE", path.get(), "A test file in this repository", Demand::presence}},
            [path](Format format) { return run_assertions(*path, format); },
            Reporting::summary};
}

}  // namespace specgate::inline cli
