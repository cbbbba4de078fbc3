#include <filesystem>
#include <memory>

#include "cli/commands/commands.h"
#include "cli/mcp/server.h"
#include "support/error.h"

namespace specgate::inline cli {
namespace {

ExitCode run_mcp(const std::string& root) {
    std::error_code failed;
    std::filesystem::current_path(root, failed);
    if (failed) {
        throw Error({root}, "cannot enter this folder: " + failed.message());
    }
    mcp::serve();
    return ExitCode::success;
}

}  // namespace

Subcommand mcp_command() {
    const auto root = std::make_shared<std::string>(".");
    return {"mcp",
            "Serve specgate's tools to a coding agent, on standard input and output",
            {"specgate mcp", "specgate mcp --root ~/src/orders"},
            {{"--root", "DIR", root.get(), "The project; no path may leave it (default: here)"}},
            [root](Format /*format*/) { return run_mcp(*root); },
            Reporting::none};
}

}  // namespace specgate::inline cli
