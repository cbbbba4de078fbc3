#include "cli/mcp/calls.h"

#include <array>
#include <csignal>
#include <optional>
#include <utility>

#include <nlohmann/json.hpp>

#include "cli/formats/renderers.h"
#include "cli/mcp/channel.h"
#include "specs/documents/json_text.h"
#include "support/children.h"
#include "support/interrupt.h"
#include "support/process.h"
#include "support/strays.h"
#include "support/system.h"
#include "support/text.h"

namespace specgate::inline cli::mcp {

struct Calls::Waiting {
    Json id;
    const Tool* tool = nullptr;
    std::vector<std::string> words;
    Json progress_token;

    std::optional<StrayCatcher> strays;
    std::optional<Process> process;
    std::chrono::steady_clock::time_point last_progress;
    int progress = 0;
    bool is_cancelled = false;
};

namespace {

// Often enough to keep a client from timing out.
constexpr Seconds progress_interval(2);
// A `stop` command may take a minute.
constexpr Seconds clean_up_time(70);
constexpr size_t max_error = 4'000;
constexpr std::array outcomes{"success", "failure", "inconclusive"};

// A client that predates structured content reads the same as text.
void send_page(const Json& id, const Json& page) {
    const Json text{{"type", "text"}, {"text", compact_json(page)}};
    send_result(id, {{"content", Json::array({text})},
                     {"structuredContent", page},
                     {"isError", page.contains("error")}});
}

std::string shortened(const std::string& message) {
    return abbreviate(printable(trim(message)), max_error);
}

// A command's errors follow its progress.
std::string error_in(const std::string& log) {
    const size_t start = ("\n" + log).find("\nspecgate: ");
    return shortened(start == std::string::npos ? "the command ended early: " + log
                                                : log.substr(start));
}

Json result_of(const Tool& tool, const Process& process) {
    Json result = parse_json(process.output()).value_or(Json());
    const size_t code = result.is_object() ? std::min(*process.exit_code(), 2) : 2;
    if (result.is_object() && tool.condense != nullptr) {
        tool.condense(result);
    }
    result["outcome"] = outcomes.at(code);
    if (code == 2) {
        result["error"] = error_in(process.errors());
    }
    return result;
}

// As Ctrl-C would, so that it stops its services and removes its worktree.
void interrupt_command() {
    for (const ListedProcess& child : detached_children()) {
        kill(child.id, SIGTERM);
    }
}

}  // namespace

Calls::Calls() = default;

Calls::~Calls() {
    if (is_busy() && waiting_.front().process) {
        cancel(waiting_.front().id);
        wait_until([&] { return waiting_.front().process->exit_code().has_value(); },
                   clean_up_time);
    }
}

// Null if the call has to wait for its command.
Json Calls::answer(const Json& id, const Tool& tool, const Json& parameters) {
    const Json* given = find_at(parameters, "/arguments");
    const Json arguments = given != nullptr && given->is_object() ? *given : Json::object();
    if (const std::string cursor = text_of(arguments, "cursor"); !cursor.empty()) {
        return pages_.next(cursor);
    }
    require_arguments(tool, arguments);
    if (tool.answer != nullptr) {
        return pages_.first(tool.answer(workspace_, arguments), tool.lists);
    }
    std::vector<std::string> words = tool.command(workspace_, arguments);
    words.insert(words.begin(), own_program());
    words.emplace_back("--format=json");

    Waiting& call = waiting_.emplace_back();
    call.id = id;
    call.tool = &tool;
    call.words = std::move(words);
    if (const Json* token = find_at(parameters, "/_meta/progressToken")) {
        call.progress_token = *token;
    }
    return nullptr;
}

void Calls::begin(const Json& id, const Tool& tool, const Json& parameters) {
    Json page;
    try {
        page = answer(id, tool, parameters);
    } catch (const std::exception& error) {
        page["error"] = shortened(error.what());
    }
    if (!page.is_null()) {
        send_page(id, page);
    }
}

void Calls::cancel(const Json& id) {
    waiting_.remove_if([&](const Waiting& call) { return !call.process && call.id == id; });
    if (is_busy() && waiting_.front().id == id &&
        !std::exchange(waiting_.front().is_cancelled, true)) {
        waiting_.front().progress_token = nullptr;
        interrupt_command();
    }
}

void Calls::start_first() {
    Waiting& call = waiting_.front();
    try {
        call.strays.emplace();
        call.process.emplace(Command{call.words});
    } catch (const Error& error) {
        send_page(call.id, {{"error", error.what()}});
        waiting_.pop_front();
    }
}

void Calls::advance() {
    refresh_mocks(workspace_);
    if (waiting_.empty()) {
        return;
    }
    Waiting& call = waiting_.front();
    const auto now = std::chrono::steady_clock::now();
    if (!call.process) {
        start_first();
    } else if (call.process->exit_code()) {
        if (!call.is_cancelled) {
            send_page(call.id,
                      pages_.first(result_of(*call.tool, *call.process), call.tool->lists));
        }
        waiting_.pop_front();
    } else if (!call.progress_token.is_null() && now - call.last_progress > progress_interval) {
        call.last_progress = now;
        const std::string line = split(trim(call.process->errors()), '\n').back();
        send_notification("notifications/progress", {{"progressToken", call.progress_token},
                                                     {"progress", ++call.progress},
                                                     {"message", shortened(line)}});
    }
}

}  // namespace specgate::inline cli::mcp
