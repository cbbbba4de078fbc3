// The life of a service under test: set up, reset, start, wait until ready, stop.
#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <optional>
#include <string>

#include "runner/services/http_client.h"
#include "support/process.h"
#include "support/strays.h"

namespace specgate::inline runner {

// Shell commands; any may be empty.
struct ServiceCommands {
    std::string setup;
    std::string reset;
    std::string start;
    std::string stop;
};

struct ServicePlan {
    ServiceCommands commands;
    std::string ready;  // A path to ask; if empty, an open port will do.
    std::optional<Seconds> ready_timeout;
    std::filesystem::path folder = ".";
    Environment environment;
};

// Is told what is going on, a line at a time.
using Progress = std::function<void(const std::string&)>;

// Whatever its commands started has ended by the time it is destroyed.
class Service {
public:
    Service(ServicePlan plan, Connection connection, Progress progress);
    ~Service();
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;

    // Returns once a fresh instance is ready. Throws an Error that quotes the output otherwise.
    void start();
    void stop() noexcept;

    // How the started command failed; empty while it runs, or if it exited with 0.
    std::string crash() const;

    // The last lines that the started command wrote, to follow a message.
    std::string last_words() const;

    // All that it wrote.
    std::string output() const;

private:
    void set_up();
    void launch();
    void await_readiness() const;
    bool has_left_nothing() const;
    void run_step(const std::string& name, const std::string& script, std::list<Process>& kept);
    void run_stop_command();
    Command shell(const std::string& script) const;

    ServicePlan plan_;
    Connection connection_;
    Progress progress_;
    std::optional<size_t> daemons_of_setup_;  // Unset until `setup` has run.
    bool needs_stop_ = false;

    // Finished steps are kept, since they may have left something running in their groups.
    // Members end in reverse order: each catcher after the processes below it.
    StrayCatcher setup_strays_;
    std::list<Process> setup_steps_;
    std::optional<StrayCatcher> run_strays_;
    std::list<Process> run_steps_;
    std::optional<Process> started_;
};

}  // namespace specgate::inline runner
