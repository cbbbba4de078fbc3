#include "runner/services/service.h"

#include <utility>

#include <fmt/format.h>

#include "runner/services/last_words.h"
#include "runner/services/readiness.h"
#include "support/error.h"

namespace specgate::inline runner {
namespace {

constexpr Seconds usual_ready_timeout(60);
constexpr Seconds short_ready_timeout(10);
constexpr Seconds stop_timeout(60);

}  // namespace

Service::Service(ServicePlan plan, Connection connection, Progress progress)
    : plan_(std::move(plan)), connection_(std::move(connection)), progress_(std::move(progress)) {}

Service::~Service() {
    stop();
}

Command Service::shell(const std::string& script) const {
    return {{"sh", "-c", script}, plan_.folder, plan_.environment, "", /*merges_output=*/true};
}

void Service::run_step(const std::string& name, const std::string& script,
                       std::list<Process>& kept) {
    if (script.empty()) {
        return;
    }
    progress_(name + ": " + script);
    const Process& process = kept.emplace_back(shell(script));
    if (const int code = process.wait(); code != 0) {
        throw Error(fmt::format("`{}` exited with {}: {}{}", name, code, script,
                                quote_output(process.log())));
    }
}

void Service::set_up() {
    if (!std::filesystem::is_directory(plan_.folder)) {
        throw Error("the service's folder does not exist");
    }
    needs_stop_ = true;
    run_step("setup", plan_.commands.setup, setup_steps_);
    daemons_of_setup_ = setup_strays_.living();
}

void Service::start() {
    if (!plan_.commands.start.empty() && find_unreadiness(connection_, plan_.ready).empty()) {
        throw Error("something already answers at " + origin_of(connection_.address) +
                    ", and would be tested instead of the service; stop it or use another port");
    }
    // `stop` often undoes `setup`. That shows as a daemon that is gone, or as a failed launch.
    if (daemons_of_setup_ && setup_strays_.living() >= *daemons_of_setup_) {
        try {
            launch();
            return;
        } catch (const Error&) {
            if (plan_.commands.setup.empty() || plan_.commands.stop.empty()) {
                throw;
            }
            stop();
        }
    }
    set_up();
    launch();
}

void Service::launch() {
    needs_stop_ = true;
    run_strays_.emplace();
    run_step("reset", plan_.commands.reset, run_steps_);
    if (!plan_.commands.start.empty()) {
        progress_("start: " + plan_.commands.start);
        started_.emplace(shell(plan_.commands.start));
    }
    if (started_ || !plan_.ready.empty()) {
        await_readiness();
    }
}

// A command that hands the service to Docker leaves no process either, but its port opens at once.
bool Service::has_left_nothing() const {
    return started_ && started_->exit_code() && run_strays_->living() == 0 &&
           !accepts_connections(connection_.address);
}

void Service::await_readiness() const {
    std::string obstacle;
    const auto is_settled = [&] {
        throw_if_interrupted();
        obstacle = find_unreadiness(connection_, plan_.ready);
        return obstacle.empty() || !crash().empty();
    };
    Seconds limit = plan_.ready_timeout.value_or(short_ready_timeout);
    bool has_settled = wait_until(is_settled, limit);
    if (!has_settled && !plan_.ready_timeout && !has_left_nothing()) {
        has_settled = wait_until(is_settled, usual_ready_timeout - limit);
        limit = usual_ready_timeout;
    }
    if (!has_settled) {
        throw Error(
            fmt::format("the service was not ready after {} s: {}{}{}", limit.count(), obstacle,
                        has_left_nothing() ? ", and `start` has exited with 0" : "", last_words()));
    }
    if (const std::string how = crash(); !how.empty()) {
        throw Error(how + " before it was ready" + last_words());
    }
}

void Service::run_stop_command() {
    // It runs after a Ctrl-C too; a further one cuts it short.
    const int interrupts = std::max(interrupt_count(), 1);
    progress_("stop: " + plan_.commands.stop);
    const Process process(shell(plan_.commands.stop));
    wait_until([&] { return process.exit_code() || interrupt_count() > interrupts; }, stop_timeout);
    if (process.exit_code() != 0) {
        progress_("warning: `stop` did not succeed" + quote_output(process.log()));
    }
}

void Service::stop() noexcept {
    try {
        if (std::exchange(needs_stop_, false) && !plan_.commands.stop.empty()) {
            run_stop_command();
        }
    } catch (const std::exception& error) {
        progress_(std::string("warning: `stop` did not run: ") + error.what());
    }
    started_.reset();
    run_steps_.clear();
    run_strays_.reset();
}

std::string Service::crash() const {
    const int code = started_ ? started_->exit_code().value_or(0) : 0;
    return code == 0 ? "" : fmt::format("the service exited with {}", code);
}

std::string Service::last_words() const {
    return quote_output(output());
}

std::string Service::output() const {
    return started_ ? started_->log() : "";
}

}  // namespace specgate::inline runner
