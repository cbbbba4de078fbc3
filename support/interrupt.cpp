#include "support/interrupt.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

namespace specgate {
namespace {

using Clock = std::chrono::steady_clock;

// A launcher such as npx passes on the Ctrl-C that the terminal has sent to both of us. That echo
// must not count as a second Ctrl-C, which would cut the clean-up short.
constexpr std::chrono::milliseconds longest_echo(100);

std::atomic<int> interrupts{0};
std::atomic<Clock::time_point> last_signal;

void count_interrupt(int /*signal*/) {
    const Clock::time_point now = Clock::now();
    if (now - last_signal.exchange(now) > longest_echo) {
        ++interrupts;
    }
}

}  // namespace

void watch_for_interrupts() {
    struct sigaction action {};
    action.sa_handler = count_interrupt;
    action.sa_flags = SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM, SIGQUIT}) {
        sigaction(signal, &action, nullptr);
    }
    // Under nohup, a hang-up is to be ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &action, nullptr);
    }
    // A closed pipe or a limit on file size must not end the program before it has cleaned up.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

int interrupt_count() {
    return interrupts;
}

void throw_if_interrupted() {
    if (interrupts > 0) {
        throw Interrupted();
    }
}

void forget_interrupts() {
    interrupts = 0;
}

InterruptDelay::InterruptDelay() {
    forget_interrupts();
}

InterruptDelay::~InterruptDelay() {
    ++interrupts;
}

bool wait_until(const std::function<bool()>& is_done, Seconds limit) {
    const auto start = std::chrono::steady_clock::now();
    while (!is_done()) {
        const Seconds waited = std::chrono::steady_clock::now() - start;
        if (waited >= limit) {
            return false;
        }
        std::this_thread::sleep_for(std::clamp(waited / 32, Seconds(0.0002), Seconds(0.1)));
    }
    return true;
}

}  // namespace specgate
