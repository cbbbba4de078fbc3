#include <mutex>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/mock_commands.h"
#include "cli/output.h"
#include "mocks/reloader.h"
#include "specs/documents/json_text.h"
#include "support/interrupt.h"
#include "support/text.h"

namespace specgate {

using namespace mocks;

namespace {

constexpr size_t max_shown_warnings = 20;
constexpr size_t max_line = 500;
constexpr std::chrono::milliseconds reload_interval(100);

// A mock is often started with a pipe that nobody reads, and must not stall once that is full.
void print_if_possible(const std::string& line) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    pollfd output{STDERR_FILENO, POLLOUT, 0};
    if (poll(&output, 1, 0) > 0) {
        print_progress(abbreviate(line, max_line));
    }
}

// Each client takes a descriptor.
void allow_many_clients() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (size_t index = 0; index < std::min(warnings.size(), max_shown_warnings); ++index) {
        print_if_possible("warning: " + warnings[index]);
    }
    if (warnings.size() > max_shown_warnings) {
        print_if_possible(fmt::format("and {} more; `specgate check` lists all",
                                      warnings.size() - max_shown_warnings));
    }
}

// On one line in text and in JSON, for a script that waits for it.
void announce(const HttpServer& server, const Api& api, Format format) {
    const Json json{{"format", 1},
                    {"url", server.url()},
                    {"port", server.port()},
                    {"base_path", api.base_path},
                    {"operations", api.operations.size()}};
    const std::string summary =
        fmt::format("{} at {}", count_of(api.operations.size(), "operation"), server.url());
    print_result({"SERVING", summary}, compact_json(json) + "\n", format);
}

}  // namespace

ExitCode mock_command(const MockArguments& arguments, Format format) {
    Reloader reloader(arguments.spec, arguments.mock);
    Mock mock(reloader.load(), arguments.mock,
              arguments.is_quiet ? RequestLog() : print_if_possible);
    print_warnings(warnings_of(*mock.edition()));
    throw_if_interrupted();

    allow_many_clients();
    const HttpServer server(arguments.server,
                            [&](const Arrival& arrival) { return mock.answer(arrival); });
    announce(server, mock.edition()->api, format);
    while (interrupt_count() == 0) {
        std::this_thread::sleep_for(reload_interval);
        std::ranges::for_each(reloader.refresh(mock), print_if_possible);
    }
    forget_interrupts();
    return ExitCode::success;
}

}  // namespace specgate
