// Carries out calls of tools. Commands run one at a time, since they may share a database; each in
// a child process, so that other calls are answered meanwhile and it can be cancelled.
#pragma once

#include <list>

#include "cli/mcp/pages.h"
#include "cli/mcp/tool.h"
#include "cli/mcp/workspace.h"

namespace specgate::inline cli::mcp {

class Calls {
public:
    Calls();
    ~Calls();
    Calls(const Calls&) = delete;
    Calls& operator=(const Calls&) = delete;

    // Sends the result now, or from a later advance(). `parameters` are those of tools/call.
    void begin(const Json& id, const Tool& tool, const Json& parameters);

    // No result is sent for it.
    void cancel(const Json& id);

    // To be called often.
    void advance();

    bool is_busy() const { return !waiting_.empty(); }

private:
    struct Waiting;

    Json answer(const Json& id, const Tool& tool, const Json& parameters);
    void start_first();

    Workspace workspace_;
    Pages pages_;
    std::list<Waiting> waiting_;  // The first is the one that runs.
};

}  // namespace specgate::inline cli::mcp
