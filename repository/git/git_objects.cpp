#include "repository/git/git_objects.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>

#include "support/error.h"
#include "support/interrupt.h"
#include "support/spawn_lists.h"
#include "support/system.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

constexpr int patience_ms = 100;  // Between looks for a Ctrl-C.

// Unlike a Process it stays in our session, so it is never taken for a service's stray.
pid_t spawn_on(int socket, const Command& git) {
    std::vector<std::string> environment = full_environment(git.environment);
    std::vector<std::string> words = git.arguments;
    words.insert(words.end(),
                 {"-C", git.folder, "cat-file", "--batch=%(objecttype) %(objectsize)"});
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t id = 0;
    const int error = posix_spawnp(&id, words[0].c_str(), &actions, nullptr,
                                   pointers_to(words).data(), pointers_to(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw Error(std::string("cannot run git: ") + std::strerror(error));
    }
    return id;
}

}  // namespace

ObjectReader::~ObjectReader() {
    stop();
}

void ObjectReader::start() {
    const std::array<int, 2> ends = open_socket_pair();
    if (ends[0] < 0) {
        throw Error(std::string("cannot talk to git: ") + std::strerror(errno));
    }
    const Descriptor theirs(ends[1]);
    socket_.emplace(ends[0]);
    id_ = spawn_on(theirs.number(), git_);
}

void ObjectReader::stop() {
    socket_.reset();
    received_.clear();
    if (id_ != 0) {
        terminate_process(std::exchange(id_, 0));
    }
}

// The next read starts git anew, so one damaged object does not spoil the others.
void ObjectReader::give_up() {
    stop();
    throw_if_interrupted();
    throw Error("git could not read an object; `git fsck` tells whether the clone is damaged");
}

void ObjectReader::receive() {
    pollfd wanted{.fd = socket_->number(), .events = POLLIN};
    while (poll(&wanted, 1, patience_ms) <= 0) {
        if (interrupt_count() > 0) {
            give_up();
        }
    }
    std::array<char, 65536> buffer;
    const ssize_t count = recv(socket_->number(), buffer.data(), buffer.size(), 0);
    if (count <= 0) {
        give_up();
    }
    received_.append(buffer.data(), static_cast<size_t>(count));
}

std::optional<std::string> ObjectReader::read(const std::string& name, std::string_view type) {
    const std::scoped_lock lock(mutex_);
    if (id_ == 0) {
        start();
    }
    const std::string question = name + "\n";
    if (send(socket_->number(), question.data(), question.size(), MSG_NOSIGNAL) < 0) {
        give_up();
    }
    while (!contains(received_, "\n")) {
        receive();
    }
    const std::string header = received_.substr(0, received_.find('\n'));
    const std::string last_word = header.substr(header.rfind(' ') + 1);
    if (last_word.find_first_not_of("0123456789") != std::string::npos) {
        received_.clear();  // "NAME missing", with nothing after it.
        return std::nullopt;
    }
    const size_t size = std::stoull(last_word);
    while (received_.size() < header.size() + size + 2) {
        receive();
    }
    const std::string answer = std::exchange(received_, {});
    return header.starts_with(type) ? std::optional(answer.substr(header.size() + 1, size))
                                    : std::nullopt;
}

}  // namespace specgate::inline repository
