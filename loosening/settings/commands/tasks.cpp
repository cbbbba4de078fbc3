// Follows a task such as `npm test` or `make check` to the test runs that it makes.
#include <algorithm>

#include "assertions/model/change.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t max_runs_per_task = 50;

// A run within a task, with the place, arguments and settings of the `call` of that task.
TestRun called_by(const TestRun& call, TestRun run) {
    TestRun extra = call;
    extra.tool = run.tool;
    extra.arguments = call.task.starts_with("npm ") ? call.arguments : std::vector<std::string>();
    append(run.settings, settings_in_arguments(extra));
    append(run.settings, call.settings);
    run.scope = call.scope;
    run.is_in_ci = call.is_in_ci;
    run.position = call.position;
    run.spelling = call.spelling;
    return run;
}

class TaskResolver {
public:
    explicit TaskResolver(const TestRuns& runs) {
        for (const TestRun& run : runs) {
            bodies_[run.scope][run.position.file].push_back(&run);
        }
    }

    TestRuns resolve(const TestRun& run) {
        const auto as_called = [&](const TestRun& inner) { return called_by(run, inner); };
        TestRuns resolved = transformed(run.tool.empty() ? runs_of(run) : TestRuns(), as_called);
        const bool may_run_tests = !run.tool.empty() || is_named_for_tests(run.task) ||
                                   has_word(run.task, "ci verify validate coverage cov");
        if (resolved.empty() && may_run_tests) {
            TestRun& own = resolved.emplace_back(run);
            append(own.settings, settings_in_arguments(run));
            own.variables.clear();
        }
        return resolved;
    }

private:
    // The task is looked up in the caller's file, then in the root; a shell script in any folder.
    TestRuns runs_of(const TestRun& call) {
        const auto& files = bodies_[call.task];
        auto body = files.find(call.position.file);
        if (body == files.end()) {
            body = std::ranges::find_if(files, [&](const auto& file) {
                return folder_of(file.first).empty() || call.task.starts_with("sh ");
            });
        }
        if (body == files.end()) {
            return {};
        }
        // A task that calls itself finds its own entry, still empty, which ends the recursion.
        const auto [known, is_new] = resolved_.try_emplace({call.task, body->first});
        if (is_new) {
            TestRuns runs;
            for (const TestRun* inner : body->second) {
                append(runs, resolve(*inner));
            }
            runs.resize(std::min(runs.size(), max_runs_per_task));
            known->second = std::move(runs);
        }
        return known->second;
    }

    std::map<std::string, std::map<std::string, std::vector<const TestRun*>>> bodies_;
    std::map<std::pair<std::string, std::string>, TestRuns> resolved_;  // By task and file.
};

}  // namespace

TestRuns resolve_tasks(const TestRuns& runs) {
    TaskResolver resolver(runs);
    TestRuns resolved;
    for (const TestRun& run : runs) {
        append(resolved, resolver.resolve(run));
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
