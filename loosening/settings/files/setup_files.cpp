#include "loosening/settings/files/setup_files.h"

#include <algorithm>

#include "assertions/model/words.h"
#include "loosening/settings/commands/makefile.h"
#include "loosening/settings/commands/options.h"
#include "loosening/settings/commands/pipelines.h"
#include "loosening/settings/commands/script_runs.h"
#include "loosening/settings/formats/setup_format.h"
#include "loosening/settings/rules/file_roles.h"
#include "loosening/settings/rules/rule.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

bool is_makefile(const std::string& path) {
    static const Pattern name(R"((^|/)((GNU)?[Mm]akefile|[Jj]ustfile|[^/]*\.mk)$)");
    return name.matches(path);
}

bool is_shell_script(const std::string& path) {
    static const Pattern name(R"(\.(ba)?sh$|^(\.?ci|scripts?|bin)/(run|ci|cibuild|test)$)");
    return name.matches(path);
}

// Arguments may be one string, or a list whose items are entries with the same key.
void add_arguments(const ConfigEntries& entries, const ConfigEntry& first, const Setting& written,
                   TestSetup& setup) {
    TestRun run{.tool = written.tool, .position = written.position};
    const auto count = std::ranges::count(entries, first.key, &ConfigEntry::key);
    for (const ConfigEntry& entry : entries) {
        if (entry.key == first.key && (count == 1 || entry.value.starts_with('-'))) {
            std::ranges::move(split_arguments(entry.value), std::back_inserter(run.arguments));
        } else if (entry.key == first.key) {
            run.arguments.push_back(entry.value);
        }
    }
    std::ranges::move(settings_in_arguments(run), std::back_inserter(setup.settings));
}

void add_script(const ConfigEntry& entry, const Setting& written, TestSetup& setup) {
    const bool is_npm = written.tool == "npm";
    TestRun place{.scope = is_npm ? "npm " + entry.key.substr(entry.key.find('.') + 1) : entry.key,
                  .is_in_ci = written.tool == "jenkins",
                  .position = written.position};
    if (place.is_in_ci && has_word(entry.key, {"catch", "warn"})) {
        place.settings.push_back(
            setting_around(SettingEffect::ignores_failure, "", place.position, ""));
    }
    if (place.is_in_ci && has_word(entry.key, {"retry"})) {
        place.settings.push_back(setting_around(SettingEffect::retries, "1", place.position, ""));
    }
    // Tox ignores the failure of a command that starts with a hyphen.
    const std::string script = replace_all("\n" + entry.value, "\n- ", "\n! ").substr(1);
    add_script_runs(script, place, {.stops_on_error = !is_npm}, setup.runs);
}

// In a file that several tools share, each has its section.
bool is_for(const std::string& tool, const ConfigEntry& entry, const std::string& path) {
    return !path.ends_with("package.json") || tool == "npm" || entry.key.starts_with(tool + ".") ||
           (tool == "nyc" && entry.key.starts_with("c8."));
}

void add_entry(const ConfigEntries& entries, const ConfigEntry& entry, const Setting& written,
               const std::string& earlier, TestSetup& setup) {
    const auto rule = std::ranges::find_if(key_rules(), [&](const SettingRule& known) {
        return known.applies_to(written.tool) && known.names.matches(entry.key);
    });
    if (rule == key_rules().end()) {
        return;
    }
    if (rule->form == ValueForm::script) {
        add_script(entry, written, setup);
    } else if (rule->form != ValueForm::arguments) {
        if (rule->effect == SettingEffect::registers || contains(earlier, entry.owner)) {
            apply_rule(*rule, written, setup.settings);
        }
    } else if (&*std::ranges::find(entries, entry.key, &ConfigEntry::key) == &entry) {
        add_arguments(entries, entry, written, setup);
    }
}

void add_entries(const SetupFormat& format, const std::string& path, const std::string& text,
                 const std::string& earlier, TestSetup& setup) {
    const ConfigEntries entries = format.read(path, text);
    for (const ConfigEntry& entry : entries) {
        if (entry.is_gap) {
            setup.runs.push_back({.position = {path, entry.line}, .unparsed = entry.value});
            continue;
        }
        for (const std::string& tool : split(format.tools, ' ')) {
            const Setting written{.tool = tool,
                                  .key = key_within(entry.owner, entry.key),
                                  .value = entry.value,
                                  .position = {path, entry.line}};
            if (format.read == argument_entries) {
                add_arguments(entries, entry, written, setup);
            } else if (is_for(tool, entry, path)) {
                add_entry(entries, entry, written, earlier, setup);
            }
        }
    }
}

}  // namespace

bool is_setup_file(const std::string& path) {
    return !contains(path, "node_modules/") &&
           (is_pipeline_file(path) || is_makefile(path) || is_shell_script(path) ||
            find_format(path) != nullptr);
}

void read_setup_file(const std::string& path, const std::string& text, const std::string& earlier,
                     TestSetup& setup) {
    setup.lines[path] = split(text, '\n');
    if (is_pipeline_file(path)) {
        add_pipeline_runs(path, text, setup.runs);
    } else if (is_makefile(path)) {
        add_makefile_runs(path, text, setup.runs);
    } else if (const SetupFormat* format = find_format(path)) {
        add_entries(*format, path, text, earlier, setup);
    } else {
        const TestRun place{.scope = "sh " + file_name_of(path), .position = {path, 1}};
        const ShellMode mode{.stops_on_error = contains(setup.lines[path][0], " -e")};
        add_script_runs(text, place, mode, setup.runs);
    }
}

}  // namespace specgate::inline loosening
