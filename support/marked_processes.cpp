#include "support/marked_processes.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <set>

#include <fmt/format.h>
#include <unistd.h>

#include "support/interrupt.h"
#include "support/leftovers.h"
#include "support/system.h"
#include "support/text.h"

namespace specgate {
namespace {

constexpr Seconds marked_grace(3);

bool has_in_environment(pid_t id, const std::string& mark) {
    return contains('\0' + environment_of(id),
                    fmt::format("{0}{1}={2}{0}", '\0', run_mark_variable, mark));
}

// Redis, nginx and PostgreSQL write their titles over their environment.
bool has_as_stream(pid_t id, const std::string& mark) {
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int stream) {
        return deleted_file_of(id, stream).starts_with(mark + "-");
    });
}

// A group stays in `groups` for as long as any of its members runs, marked or not.
std::set<pid_t> living_groups(const std::string& mark, const std::set<pid_t>& groups) {
    std::set<pid_t> living;
    for (const ListedProcess& process : list_processes()) {
        const bool may_end =
            !process.has_ended && process.group > 1 && process.session != getsid(0);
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
