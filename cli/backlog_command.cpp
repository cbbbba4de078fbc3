#include "cli/commands.h"

namespace specgate {

Subcommand backlog_command() {
    return {"backlog", "Not built yet", {}, {}, [](Format) { return ExitCode::inconclusive; }};
}

}  // namespace specgate
