#include "cli/commands.h"

namespace specgate {

Subcommand diff_command() {
    return {"diff", "Not built yet", {}, {}, [](Format) { return ExitCode::inconclusive; }};
}

}  // namespace specgate
