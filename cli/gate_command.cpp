#include "cli/commands.h"
#include "cli/output.h"
#include "gate/gate.h"

namespace specgate {

ExitCode gate_command(const GateArguments& arguments, Format format) {
    const LiveOptions options{arguments.base_record, arguments.workers, arguments.allow_writes,
                              print_progress, show_progress_bar};
    return print_verdict(run_gate(arguments.base, options), format);
}

}  // namespace specgate
