#include "gate/config_changes.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/text.h"

namespace specgate {
namespace {

using Globs = std::vector<std::string>;

Loosening weakening(const Position& position, std::string before, std::string after) {
    return {.position = position.file.empty() ? Position{config_path, 1} : position,
            .kind = config_weakened,
            .before = std::move(before),
            .after = std::move(after)};
}

bool holds_all(const Globs& globs, const Globs& wanted) {
    return std::ranges::all_of(
        wanted, [&](const std::string& glob) { return std::ranges::count(globs, glob) > 0; });
}

std::string listing(const char* key, const Globs& globs) {
    return fmt::format("{}: [{}]", key, join(globs, ", "));
}

void compare_policies(const Policy& base, const Config& head, std::vector<Loosening>& found) {
    for (const auto& [before, after] : weaker_settings(base, head.policy)) {
        found.push_back(weakening(head.policy_position, before, after));
    }
}

void compare_test_files(const TestFiles& base, const Config& head, std::vector<Loosening>& found) {
    if (!holds_all(head.tests.include, base.include)) {
        found.push_back(weakening(head.tests_position, listing("include", base.include),
                                  listing("include", head.tests.include)));
    }
    if (!holds_all(base.exclude, head.tests.exclude)) {
        found.push_back(weakening(head.tests_position, listing("exclude", base.exclude),
                                  listing("exclude", head.tests.exclude)));
    }
}

void compare_apis(const ApiConfig& base, const ApiConfig& head,
                  const std::vector<std::string>& files, std::vector<Loosening>& found) {
    if (has_service(base) && !has_service(head)) {
        found.push_back(weakening(head.position, base.name + " is tested",
                                  head.name + " has no `start` or `url`"));
    }
    for (const Exclusion& exclusion : head.target.settings.exclusions) {
        if (has_service(base) &&
            std::ranges::count(base.target.settings.exclusions, exclusion.operations,
                               &Exclusion::operations) == 0) {
            found.push_back(weakening(exclusion.position, "", "exclude: " + exclusion.operations));
        }
    }
    // Globs may follow files that move, so it is the files that are compared.
    const auto is_left_out = [&](const std::string& file) {
        return (base.paths.empty() || is_in_paths(base, file)) && !is_in_paths(head, file);
    };
    if (!head.paths.empty() && std::ranges::any_of(files, is_left_out)) {
        found.push_back(weakening(head.position,
                                  base.paths.empty() ? "" : listing("paths", base.paths),
                                  listing("paths", head.paths)));
    }
}

}  // namespace

std::vector<Loosening> find_config_loosenings(const Config& base, const Config& head,
                                              const Change& change) {
    std::vector<Loosening> found;
    for (const ApiConfig& api : base.apis) {
        if (const ApiConfig* kept = find_counterpart(api, base, head)) {
            compare_apis(api, *kept, change.files, found);
            continue;
        }
        Loosening& removal = found.emplace_back(weakening(api.position, "spec: " + api.spec, ""));
        removal.covered = !change.head_files.read(api.spec) && change.head_files.read(config_path);
        removal.cover = api.spec + (removal.covered ? " is removed too" : " is no longer gated");
    }
    compare_test_files(base.tests, head, found);
    compare_policies(base.policy, head, found);
    return found;
}

std::vector<std::string> describe_changed_commands(const ApiConfig& base, const ApiConfig& head) {
    Secrets secrets;
    for (const ApiConfig* api : {&base, &head}) {
        add_secrets_of(api->target, secrets);
    }
    std::vector<std::string> lines;
    const auto compare = [&](const char* key, const std::string& before, const std::string& after) {
        if (before != after) {
            lines.push_back(secrets.redact(fmt::format("{}: `{}` changed from \"{}\" to \"{}\"",
                                                       head.name, key, before, after)));
        }
    };
    const ServiceCommands& before = base.target.service.commands;
    const ServiceCommands& after = head.target.service.commands;
    compare("setup", before.setup, after.setup);
    compare("reset", before.reset, after.reset);
    compare("start", before.start, after.start);
    compare("stop", before.stop, after.stop);
    compare("token_command", base.target.token_command, head.target.token_command);
    compare("ready", base.target.service.ready, head.target.service.ready);
    compare("dir", base.dir, head.dir);
    compare("spec", base.spec, head.spec);
    compare("url", base.target.url, head.target.url);
    compare("base_path", base.target.base_path.value_or(""), head.target.base_path.value_or(""));
    if (base.target.variables != head.target.variables) {
        lines.push_back(head.name + ": `env` changed");
    }
    if (base.target.headers != head.target.headers) {
        lines.push_back(head.name + ": `headers` changed");
    }
    if (base.target.credentials != head.target.credentials) {
        lines.push_back(head.name + ": `credentials` changed");
    }
    const auto content_of = [](const FixedValue& value) {
        return std::tie(value.operations, value.name, value.json);
    };
    if (!std::ranges::equal(base.target.values, head.target.values, {}, content_of, content_of)) {
        lines.push_back(head.name + ": `values` changed");
    }
    return lines;
}

}  // namespace specgate
