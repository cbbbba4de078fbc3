#include "support/marked_processes.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <set>

#include <fmt/format.h>

#include "support/children.h"
#include "support/error.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/leftovers.h"
#include "support/text.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

constexpr Seconds marked_grace(3);

bool has_in_environment(pid_t id, const std::string& mark) {
    try {
        const std::string entries = '\0' + read_file(fmt::format("/proc/{}/environ", id));
        return contains(entries, fmt::format("{0}{1}={2}{0}", '\0', run_mark_variable, mark));
    } catch (const Error&) {
        return false;  // It has ended, or is another user's.
    }
}

// Redis, nginx and PostgreSQL write their titles over their environment.
bool has_as_stream(pid_t id, const std::string& mark) {
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int stream) {
        std::error_code ignored;
        const fs::path file = fs::read_symlink(fmt::format("/proc/{}/fd/{}", id, stream), ignored);
        return file.native().starts_with(mark + "-") && file.native().ends_with(" (deleted)");
    });
}

// A group stays in `groups` for as long as any of its members runs, marked or not.
std::set<pid_t> living_groups(const std::string& mark, const std::set<pid_t>& groups) {
    std::set<pid_t> living;
    for (const ListedProcess& process : list_processes()) {
        const bool may_end =
            process.state != 'Z' && process.group > 1 && process.session != getsid(0);
        if (may_end && (groups.contains(process.group) || has_in_environment(process.id, mark) ||
                        has_as_stream(process.id, mark))) {
            living.insert(process.group);
        }
    }
    return living;
}

}  // namespace

void end_marked_processes(const std::string& mark) {
    std::set<pid_t> groups = living_groups(mark, {});
    const auto are_gone = [&] {
        groups = living_groups(mark, groups);
        return groups.empty();
    };
    for (const int signal : {SIGTERM, SIGKILL}) {
        for (const pid_t group : groups) {
            kill(-group, signal);
        }
        wait_until(are_gone, marked_grace);
    }
}

}  // namespace specgate
