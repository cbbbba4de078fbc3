// Lets clean-up work wait and send after Ctrl-C, until the next one.
#pragma once

#include <csignal>

#include "support/interrupt.h"

namespace specgate {

// While it lives, the interrupt that has come does not count. Afterwards it does again.
class InterruptDelay {
public:
    InterruptDelay() { forget_interrupts(); }
    ~InterruptDelay() { std::raise(SIGINT); }
    InterruptDelay(const InterruptDelay&) = delete;
    InterruptDelay& operator=(const InterruptDelay&) = delete;
};

}  // namespace specgate
