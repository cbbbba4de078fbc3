#include "cli/commands.h"

namespace specgate {

Subcommand record_command() {
    return {"record", "Not built yet", {}, {}, [](Format) { return ExitCode::inconclusive; }};
}

}  // namespace specgate
