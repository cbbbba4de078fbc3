// Child processes, each in a process group of its own that ends with it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "support/descriptor.h"
#include "support/interrupt.h"

namespace specgate {

// Changes to the inherited environment. A name without a value is removed.
using Environment = std::map<std::string, std::optional<std::string>>;

struct Command {
    std::vector<std::string> arguments;
    std::filesystem::path folder = ".";
    Environment environment;
    std::string input;
    bool merges_output = false;  // Standard error goes where standard output does.
};

class Process {
public:
    // Throws an Error if the program cannot be started.
    explicit Process(const Command& command);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    // Nothing while it runs; 128 + N after signal N.
    std::optional<int> exit_code() const;

    // For its exit code; nothing if the limit passes first. Both throw Interrupted on Ctrl-C.
    int wait() const;
    std::optional<int> wait_for(Seconds limit) const;

    // All that it has written so far.
    std::string output() const;
    std::string errors() const;

    // The first and last few megabytes of its output, for a log that may be of any size.
    std::string log() const;

private:
    // Output goes to nameless files, so a talkative child never waits for us to read.
    Descriptor output_;
    Descriptor errors_;
    pid_t id_ = 0;
};

// Asks a process, or for a negative id a group, to end; insists after a few seconds; and waits.
void terminate_process(pid_t id);

}  // namespace specgate
