#include "cli/commands.h"

namespace specgate {

Subcommand audit_command() {
    return {"audit", "Not built yet", {}, {}, [](Format) { return ExitCode::inconclusive; }};
}

}  // namespace specgate
