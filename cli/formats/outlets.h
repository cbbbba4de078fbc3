// Where a result goes besides standard output: to files, and to the CI system.
#pragma once

#include <string>
#include <vector>

#include "cli/formats/formats.h"

namespace specgate::inline cli::reports {

struct OutputFlags {
    std::string format = "text";
    std::vector<std::string> reports;  // Each is FORMAT=FILE.
    bool publishes = false;
    bool comments = false;
};

std::vector<Option> options_for(OutputFlags& flags, Reporting reporting);

class Outlets {
public:
    Outlets() = default;

    // Throws an Error for a malformed --report, before the command has spent any time.
    Outlets(std::string command, const OutputFlags& flags);

    bool writes(Format format) const;

    // Throws an Error if a file cannot be written, once the others have been.
    void deliver(const Subject& subject);

    // For a command that ends without a result, so that an earlier run's is not taken for its own.
    void deliver_error(const std::string& message);

private:
    struct File {
        Format format;
        std::string path;
    };

    std::string command_;
    OutputFlags flags_;
    std::vector<File> files_;
    bool has_delivered_ = false;
};

// Like standard output, they belong to the process.
Outlets& outlets();

}  // namespace specgate::inline cli::reports
