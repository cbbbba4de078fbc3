// Turns Ctrl-C into an exception, so that destructors stop services and remove worktrees.
#pragma once

#include <chrono>
#include <exception>
#include <functional>

namespace specgate {

// Not an Error: nothing may take it for a fault of one side and carry on.
struct Interrupted : std::exception {
    const char* what() const noexcept override { return "interrupted"; }
};

// Catches SIGINT, SIGTERM, SIGHUP and SIGQUIT from now on.
void watch_for_interrupts();

int interrupt_count();
void throw_if_interrupted();

// For a command that runs until it is told to stop, so that a signal is its proper end.
void forget_interrupts();

// Lets clean-up work wait and send after Ctrl-C, until the next one. While it lives, the interrupt
// that has come does not count. Afterwards it does again.
class InterruptDelay {
public:
    InterruptDelay();
    ~InterruptDelay();
    InterruptDelay(const InterruptDelay&) = delete;
    InterruptDelay& operator=(const InterruptDelay&) = delete;
};

using Seconds = std::chrono::duration<double>;

// Asks `is_done` at growing intervals. Returns false if `limit` passes first.
bool wait_until(const std::function<bool()>& is_done, Seconds limit = Seconds::max());

}  // namespace specgate
