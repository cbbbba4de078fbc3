// Finds what became of each command that ran tests.
#include <algorithm>

#include "assertions/language_table.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/finding/unpaired.h"
#include "loosening/settings/commands/shell_guards.h"
#include "loosening/settings/commands/test_runs.h"
#include "loosening/settings/comparing/setting_changes.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// From the surest pairing to the least sure.
enum class Kinship { unchanged, as_strict, renamed, moved, edited, replaced, moved_and_edited };

bool is_gate(const TestRun& run) {
    return run.tool == "specgate";
}

bool is_same_command(const TestRun& before, const TestRun& after) {
    return before.tool == after.tool && before.task == after.task &&
           before.included_file == after.included_file;
}

// The solutions and projects that a command names, each of which has tests of its own.
std::vector<std::string> projects_of(const TestRun& run) {
    return filtered(run.arguments, [](const std::string& argument) {
        const std::string_view extension =
            std::string_view(argument).substr(argument.rfind('.') + 1);
        return is_listed(extension, "sln slnx slnf csproj fsproj");
    });
}

// A solution may hold any project, but one solution or project does not hold another.
bool may_run_projects_of(const TestRun& after, const TestRun& before) {
    const std::vector<std::string> old_projects = projects_of(before);
    const std::vector<std::string> projects = projects_of(after);
    return old_projects.empty() || projects.empty() ||
           file_name_of(projects[0]) == file_name_of(old_projects[0]) ||
           (old_projects[0].ends_with("proj") && !projects[0].ends_with("proj"));
}

bool can_replace(const TestRun& before, const TestRun& after) {
    if (is_same_command(before, after) || is_gate(before) || is_gate(after)) {
        return is_same_command(before, after);
    }
    const bool is_a_part = has_word(after.task, "unit fast quick smoke short");
    return after.tool.empty() ? !is_a_part
                              : before.tool.empty() || share_language(before.tool, after.tool);
}

// Whether the run is skipped or cannot fail, so that weakening it loses nothing.
bool is_advisory(const TestRun& run) {
    return std::ranges::any_of(run.settings, [](const Setting& setting) {
        const bool is_whole = setting.tool.empty() || has_word(setting.key, "dskip skip");
        return is_whole && disarms(setting.effect) && setting.key != shell_guard_key;
    });
}

// A workflow for releases or for the night relies on its tests as much as one for pull requests.
bool is_idle(TestRun run) {
    std::erase_if(run.settings, [](const Setting& setting) {
        return setting.effect == SettingEffect::condition && setting.spelling == "on";
    });
    return is_advisory(run);
}

class RunMatcher {
public:
    RunMatcher(const TestSetup& base, const TestSetup& head, const FileRoles& roles)
        : base_(base),
          head_(head),
          roles_(roles),
          open_{pointers_to(base.runs), pointers_to(head.runs)} {}

    std::vector<WeakerRun> compare() {
        using enum Kinship;
        std::vector<WeakerRun> runs;
        for (const Kinship kinship :
             {unchanged, as_strict, renamed, moved, edited, replaced, moved_and_edited}) {
            const auto are_alike = std::bind_front(&RunMatcher::are_kin, this, kinship);
            for (const auto& [before, after] : open_.take_pairs(are_alike)) {
                runs.push_back({before, after});
            }
        }
        for (WeakerRun& run : runs) {
            run.weakenings = weakenings_between(*run.before, *run.after, partners_of(*run.after));
        }
        std::erase_if(runs, [](const WeakerRun& run) {
            return run.weakenings.empty() || is_advisory(*run.before);
        });
        for (const TestRun* before : open_.lost) {
            if (is_missed(*before)) {
                runs.push_back({before});
            }
        }
        return runs;
    }

private:
    SettingContext context_of(const TestRun& run) const {
        const std::string& file = run.position.file;
        const bool starts_in_root = run.is_in_ci || run.scope.starts_with("sh ");
        return {roles_, run.tool.empty() ? "task" : run.tool,
                std::string(starts_in_root ? "" : folder_of(file)), &base_.settings};
    }

    WeakerSettings weakenings_between(const TestRun& before, const TestRun& after,
                                      std::vector<const Settings*> partners = {}) const {
        SettingContext context = context_of(after);
        context.tool = before.tool == after.tool ? context.tool : "";
        context.partners = std::move(partners);
        return find_weaker_settings(before.settings, after.settings, context);
    }

    std::vector<const Settings*> partners_of(const TestRun& run) const {
        const auto is_partner = [&](const TestRun* other) {
            const bool runs_along = run.is_in_ci ? other->is_in_ci : other->scope == run.scope;
            return other->tool == run.tool && runs_along && !is_advisory(*other);
        };
        return transformed(filtered(open_.gained, is_partner),
                           [](auto* one) { return &one->settings; });
    }

    bool is_scope_kept(const TestRun& run) const {
        const auto file = head_.lines.find(run.position.file);
        const std::string name = run.scope.substr(run.scope.find(' ') + 1);
        const auto defines = [&](const std::string& line) {
            return line.starts_with(name + ":") ||
                   (run.scope.starts_with("suite ") && contains(line, "name") &&
                    contains(line, name)) ||
                   contains(line, "\"" + name + "\":");
        };
        return file != head_.lines.end() &&
               (run.scope.starts_with("sh ") || std::ranges::any_of(file->second, defines));
    }

    bool has_moved_to(const TestRun& before, const TestRun& after, Kinship kinship) const {
        const bool may_move = before.is_in_ci ? after.is_in_ci : !is_scope_kept(before);
        if (!may_move || kinship == Kinship::moved_and_edited) {
            return may_move && can_replace(before, after);
        }
        return is_same_command(before, after) && weakenings_between(before, after).empty() &&
               (kinship == Kinship::moved || weakenings_between(after, before).empty());
    }

    bool are_kin(Kinship kinship, const TestRun& before, const TestRun& after) const {
        const bool is_in_place =
            before.position.file == after.position.file && before.scope == after.scope;
        if (kinship == Kinship::renamed || kinship == Kinship::moved ||
            kinship == Kinship::moved_and_edited) {
            return has_moved_to(before, after, kinship);
        }
        if (!is_in_place || kinship == Kinship::replaced) {
            return is_in_place && can_replace(before, after);
        }
        return is_same_command(before, after) &&
               (kinship != Kinship::unchanged || before.arguments == after.arguments) &&
               (kinship == Kinship::edited || weakenings_between(before, after).empty());
    }

    // Another job that does the same, as on another version of the language, is enough.
    bool is_done_elsewhere(const TestRun& before) const {
        const bool has_left_service = roles_.deleted.contains(before.position.file);
        return std::ranges::any_of(head_.runs, [&](const TestRun& after) {
            return (before.is_in_ci ? after.is_in_ci : after.scope == before.scope) &&
                   (has_left_service
                        ? can_replace(before, after) && !is_advisory(after)
                        : is_same_command(before, after) && may_run_projects_of(after, before) &&
                              weakenings_between(before, after).empty());
        });
    }

    // The gate of a file that is no longer included does not run, although that file still has it.
    bool is_gated_without(const TestRun& inclusion) const {
        const auto takes_over = [&](const TestRun& after) {
            return is_gate(after) && after.task == inclusion.task && after.is_in_ci &&
                   after.included_file.empty() && after.position.file != inclusion.included_file &&
                   weakenings_between(inclusion, after).empty();
        };
        return !inclusion.included_file.empty() && std::ranges::any_of(head_.runs, takes_over);
    }

    bool has_lost_its_tests(const TestRun& run) const {
        const SettingContext context = context_of(run);
        const auto is_its_test = [&](const std::string& path) {
            return path.starts_with(context.folder) &&
                   is_any_test_file(roles_.change.test_files, path) && runs_file(run.tool, path);
        };
        return std::ranges::any_of(roles_.deleted, is_its_test) && old_tests_in(context).empty();
    }

    // A script that is there for convenience, such as `test:watch`, may go.
    bool is_missed(const TestRun& run) const {
        const bool is_main = run.scope == "npm test" || run.scope == "make test" ||
                             run.scope == "make check" || run.scope == "testenv.commands";
        const bool is_relied_on =
            run.is_in_ci || is_gate(run) || (is_main && head_.lines.contains(run.position.file)) ||
            ((is_named_for_tests(run.scope) || run.scope.starts_with("suite ")) &&
             is_scope_kept(run));
        return is_relied_on && (!run.tool.empty() || is_named_for_tests(run.task)) &&
               !(roles_.deleted.contains(run.position.file) ? is_advisory(run) : is_idle(run)) &&
               !is_done_elsewhere(run) && !is_gated_without(run) && !has_lost_its_tests(run);
    }

    const TestSetup& base_;
    const TestSetup& head_;
    const FileRoles& roles_;
    Unpaired<TestRun> open_;
};

}  // namespace

std::vector<WeakerRun> compare_test_runs(const TestSetup& base, const TestSetup& head,
                                         const FileRoles& roles) {
    return RunMatcher(base, head, roles).compare();
}

}  // namespace specgate::inline loosening
