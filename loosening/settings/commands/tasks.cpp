#include "loosening/settings/commands/tasks.h"

#include <algorithm>

#include "assertions/model/words.h"
#include "loosening/settings/commands/options.h"
#include "loosening/settings/commands/runners.h"
#include "loosening/settings/rules/file_roles.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t max_runs_per_task = 50;

using Runs = std::vector<TestRun>;

bool may_run_tests(const std::string& task) {
    return is_named_for_tests(task) ||
           has_word(task, {"ci", "verify", "validate", "coverage", "cov"});
}

// What `call` adds to a run of the task that it calls.
TestRun called_by(const TestRun& call, TestRun run) {
    TestRun extra = call;
    extra.tool = run.tool;
    extra.arguments = call.task.starts_with("npm ") ? call.arguments : std::vector<std::string>();
    std::ranges::move(settings_in_arguments(extra), std::back_inserter(run.settings));
    run.settings.insert(run.settings.end(), call.settings.begin(), call.settings.end());
    run.scope = call.scope;
    run.is_in_ci = call.is_in_ci;
    run.position = call.position;
    run.spelling = call.spelling;
    return run;
}

class TaskResolver {
public:
    explicit TaskResolver(const Runs& runs) {
        for (const TestRun& run : runs) {
            bodies_[run.scope][run.position.file].push_back(&run);
        }
    }

    Runs resolve(const TestRun& run) {
        Runs resolved;
        for (const TestRun& inner : run.tool.empty() ? runs_of(run) : Runs()) {
            resolved.push_back(called_by(run, inner));
        }
        if (resolved.empty() && (!run.tool.empty() || may_run_tests(run.task))) {
            TestRun& own = resolved.emplace_back(run);
            std::ranges::move(settings_in_arguments(run), std::back_inserter(own.settings));
            own.variables.clear();
        }
        return resolved;
    }

private:
    // The caller's own file comes first, then one in the root. A script goes by its name.
    Runs runs_of(const TestRun& call) {
        const auto& files = bodies_[call.task];
        auto body = files.find(call.position.file);
        if (body == files.end()) {
            body = std::ranges::find_if(files, [&](const auto& file) {
                return folder_holding(file.first).empty() || call.task.starts_with("sh ");
            });
        }
        if (body == files.end()) {
            return {};
        }
        // An entry that is still empty ends a cycle.
        const auto [known, is_new] = resolved_.try_emplace({call.task, body->first});
        if (is_new) {
            Runs runs;
            for (const TestRun* inner : body->second) {
                std::ranges::move(resolve(*inner), std::back_inserter(runs));
            }
            runs.resize(std::min(runs.size(), max_runs_per_task));
            known->second = std::move(runs);
        }
        return known->second;
    }

    std::map<std::string, std::map<std::string, std::vector<const TestRun*>>> bodies_;
    std::map<std::pair<std::string, std::string>, Runs> resolved_;  // By task and file.
};

}  // namespace

std::vector<TestRun> resolve_tasks(const std::vector<TestRun>& runs) {
    TaskResolver resolver(runs);
    Runs resolved;
    for (const TestRun& run : runs) {
        std::ranges::move(resolver.resolve(run), std::back_inserter(resolved));
    }
    for (TestRun& run : resolved) {
        std::erase_if(run.settings, [&](const Setting& setting) {
            return setting.tool == "specgate" && setting.effect == SettingEffect::condition &&
                   run.tool != setting.tool;
        });
    }
    return resolved;
}

}  // namespace specgate::inline loosening
