#include "runner/await_exit.h"

namespace specgate {

std::optional<int> await_exit(const Process& process, Seconds limit) {
    const auto has_ended = [&] {
        throw_if_interrupted();
        return process.exit_code().has_value();
    };
    wait_until(has_ended, limit);
    return process.exit_code();
}

}  // namespace specgate
