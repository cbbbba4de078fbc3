#include "cli/commands/live_flags.h"

namespace specgate::inline cli {

std::vector<Option> options_for(LiveOptions& live) {
    std::vector<Option> options{
        {"--base-record", "FILE", &live.base_record, "Use this run record instead of running base"},
        {"--no-reuse", "", &live.forbids_reuse, "Run base even if history has such a run"}};
    live.tool_version = SPECGATE_VERSION;
    append(options, sending_options(live.workers, live.allows_writes));
    return options;
}

}  // namespace specgate::inline cli
