#include "gate/suites/plan_suites.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/text.h"

namespace specgate {
namespace {

using Suites = std::vector<SuiteConfig>;

// By name; or else by command, or as the only one on each side, so that a suite can be renamed.
const SuiteConfig* find_same_suite(const SuiteConfig& suite, const Suites& own,
                                   const Suites& others) {
    auto found = std::ranges::find(others, suite.name, &SuiteConfig::name);
    if (found == others.end()) {
        found = std::ranges::find_if(others, [&](const SuiteConfig& other) {
            const bool is_alike = (other.plan.run == suite.plan.run && other.dir == suite.dir) ||
                                  (own.size() == 1 && others.size() == 1);
            return is_alike && std::ranges::count(own, other.name, &SuiteConfig::name) == 0;
        });
    }
    return found == others.end() ? nullptr : &*found;
}

std::vector<std::string> describe_changes(const SuiteConfig& base, const SuiteConfig& head) {
    Secrets secrets;
    secrets.add_environment(base.plan.variables);
    secrets.add_environment(head.plan.variables);
    std::vector<std::string> lines;
    for (const auto& [key, before, after] : {std::tuple("setup", base.plan.setup, head.plan.setup),
                                             std::tuple("run", base.plan.run, head.plan.run),
                                             std::tuple("rerun", base.plan.rerun, head.plan.rerun),
                                             std::tuple("dir", base.dir, head.dir)}) {
        if (before != after) {
            lines.push_back(secrets.redact(fmt::format(R"({}: `{}` changed from "{}" to "{}")",
                                                       head.name, key, before, after)));
        }
    }
    if (base.plan.variables != head.plan.variables) {
        lines.push_back(head.name + ": `env` changed");
    }
    return lines;
}

bool concerns(const SuiteConfig& suite, const std::string& file) {
    return suite.paths.empty() || is_in_paths(suite, file);
}

// Narrowing `paths` must not take effect in the change that does it.
bool is_touched(const SuiteConfig& head, const SuiteConfig* trusted, const Change& change) {
    if (trusted == nullptr || trusted->paths.empty() || head.paths.empty()) {
        return true;
    }
    return std::ranges::any_of(change.changed, [&](const std::string& file) {
        return concerns(*trusted, file) || concerns(head, file);
    });
}

std::string paths_line(const SuiteConfig& suite) {
    return suite.paths.empty() ? "" : "paths: [" + join(suite.paths, ", ") + "]";
}

void add_loosenings(const Suites& base, const Suites& head, const Change& change, GatePlan& plan) {
    for (const SuiteConfig& suite : base) {
        const SuiteConfig* kept = find_same_suite(suite, base, head);
        const auto is_left_out = [&](const std::string& file) {
            return concerns(suite, file) && !concerns(*kept, file);
        };
        if (kept == nullptr) {
            plan.config_loosenings.push_back({.position = suite.position,
                                              .kind = config_weakened,
                                              .before = "the suite " + suite.name + " is run"});
        } else if (std::ranges::any_of(change.files, is_left_out)) {
            plan.config_loosenings.push_back({.position = kept->position,
                                              .kind = config_weakened,
                                              .before = paths_line(suite),
                                              .after = paths_line(*kept)});
        }
    }
}

Suites suites_of(const std::optional<Config>& config) {
    return config ? config->suites : Suites();
}

}  // namespace

void plan_suites(const ConfigsOfChange& configs, const Change& change, GatePlan& plan) {
    const Suites base = suites_of(configs.base);
    const Suites target = suites_of(configs.target);
    if (configs.target) {
        add_loosenings(base, suites_of(configs.head), change, plan);
    }
    // A branch that is older than the target's config is gated by that config.
    const Suites head = configs.head ? configs.head->suites : target;
    for (const SuiteConfig& suite : head) {
        const SuiteConfig* earlier = find_same_suite(suite, head, base);
        const GatedSuite gated{earlier != nullptr ? *earlier : suite, suite};
        const std::vector<std::string> changes = describe_changes(gated.base, suite);
        std::ranges::copy(changes, std::back_inserter(plan.notes));
        if (!changes.empty() || is_touched(suite, find_same_suite(suite, head, target), change)) {
            plan.suites.push_back(gated);
        } else {
            plan.notes.push_back(suite.name +
                                 ": skipped, since the change touches none of its `paths`");
        }
    }
}

}  // namespace specgate
