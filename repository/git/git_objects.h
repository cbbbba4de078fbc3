// Reads git's objects through one `git cat-file`, since a process for each file is slow.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "support/process.h"

namespace specgate::inline repository {

// Any thread may use it. Git is started for the first object.
class ObjectReader {
public:
    // `git` is the command without a subcommand.
    explicit ObjectReader(Command git) : git_(std::move(git)) {}
    ~ObjectReader();
    ObjectReader(const ObjectReader&) = delete;
    ObjectReader& operator=(const ObjectReader&) = delete;

    // Nothing if `name` names no object of that type.
    std::optional<std::string> read(const std::string& name, std::string_view type);

private:
    void start();
    void stop();
    void receive();
    [[noreturn]] void give_up();

    Command git_;
    std::mutex mutex_;
    std::optional<Descriptor> socket_;
    pid_t id_ = 0;
    std::string received_;
};

}  // namespace specgate::inline repository
