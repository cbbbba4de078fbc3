#include "support/process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "support/draft.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/leftovers.h"
#include "support/spawn_lists.h"
#include "support/system.h"

namespace specgate {
namespace {

constexpr Seconds grace(3);

int nameless_file() {
    std::string name = scratch_template();
    const Descriptor file(mkostemp(name.data(), O_CLOEXEC | O_APPEND));
    if (!file.is_open()) {
        throw Error({name}, std::string("cannot create it: ") + std::strerror(errno));
    }
    unlink(name.c_str());
    // Where our own standard input is closed, the file has its number, which the child needs.
    return fcntl(file.number(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

size_t size_of(const Descriptor& file) {
    struct stat status {};
    fstat(file.number(), &status);
    return static_cast<size_t>(status.st_size);
}

std::string part_of(const Descriptor& file, size_t start, size_t size) {
    std::string part(size, '\0');
    size_t filled = 0;
    ssize_t count = 0;
    while ((count = pread(file.number(), part.data() + filled, size - filled,
                          static_cast<off_t>(start + filled))) > 0) {
        filled += static_cast<size_t>(count);
    }
    part.resize(filled);
    return part;
}

std::string contents_of(const Descriptor& file) {
    return part_of(file, 0, size_of(file));
}

pid_t spawn(const Command& command, const std::array<int, 3>& streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    for (int stream = 0; stream < 3; ++stream) {
        posix_spawn_file_actions_adddup2(&actions, streams.at(stream), stream);
    }

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all_signals;
    sigfillset(&all_signals);
    posix_spawnattr_setsigdefault(&attributes, &all_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = full_environment(command.environment);
    pid_t id = 0;
    const int error = posix_spawnp(&id, arguments[0].c_str(), &actions, &attributes,
                                   pointers_to(arguments).data(), pointers_to(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw Error("cannot run " + arguments[0] + ": " + std::strerror(error));
    }
    return id;
}

}  // namespace

Process::Process(const Command& command) : output_(nameless_file()), errors_(nameless_file()) {
    adopt_orphans();
    const Descriptor input(nameless_file());
    if (!write_all(input, command.input) || lseek(input.number(), 0, SEEK_SET) != 0) {
        throw Error(std::string("cannot write a temporary file: ") + std::strerror(errno));
    }
    const Descriptor& errors = command.merges_output ? output_ : errors_;
    id_ = spawn(command, {input.number(), output_.number(), errors.number()});
}

Process::~Process() {
    terminate_process(-id_);
}

std::optional<int> Process::exit_code() const {
    // WNOWAIT keeps the id ours until the destructor has signalled the group.
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid == 0) {
        return std::nullopt;
    }
    return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
}

int Process::wait() const {
    return wait_for(Seconds::max()).value();
}

std::optional<int> Process::wait_for(Seconds limit) const {
    const auto has_ended = [&] {
        throw_if_interrupted();
        return exit_code().has_value();
    };
    wait_until(has_ended, limit);
    return exit_code();
}

std::string Process::output() const {
    return contents_of(output_);
}

std::string Process::errors() const {
    return contents_of(errors_);
}

std::string Process::log() const {
    constexpr size_t each_end = size_t{4} << 20;
    const size_t size = size_of(output_);
    if (size <= 2 * each_end) {
        return part_of(output_, 0, size);
    }
    return part_of(output_, 0, each_end) + "\n" + part_of(output_, size - each_end, each_end);
}

void terminate_process(pid_t id) {
    const auto is_gone = [&] {
        while (waitpid(id, nullptr, WNOHANG) > 0) {
        }
        return kill(id, 0) != 0;
    };
    for (const int signal : {SIGTERM, SIGKILL}) {
        kill(id, signal);
        if (wait_until(is_gone, grace)) {
            return;
        }
    }
}

}  // namespace specgate
