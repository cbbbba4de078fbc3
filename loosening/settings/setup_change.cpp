#include "loosening/settings/setup_change.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
#include "loosening/settings/formats/entry.h"
#include "loosening/settings/rules/file_roles.h"
#include "loosening/settings/rules/rule.h"
#include "specs/schemas/pattern.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

struct SetupFormat {
    Pattern name;
    std::string tools;  // With spaces between them.
    ConfigEntries (*read)(const std::string& path, const std::string& text);
};

SetupFormat format(const std::string& name, const char* tools, decltype(SetupFormat::read) read) {
    return {Pattern("(?:^|/)(?:" + name + ")$"), tools, read};
}

// For a file that holds nothing but the arguments of a command line.
ConfigEntries argument_entries(const std::string& /*path*/, const std::string& text) {
    return {{"command line", text, 1}};
}

// Null unless the file configures a test runner.
const SetupFormat* find_format(const std::string& path) {
    const std::string code = R"(\.[cm]?[jt]s)";
    const std::string config = R"(([.-][\w-]+)*\.config([.-][\w-]+)*)";
    static const std::vector<SetupFormat> formats = {
        format(R"(\.?pytest\.ini|setup\.cfg|tox\.ini|\.coveragerc)", "pytest coverage tox",
               ini_entries),
        format(R"((pyproject|\.?pytest|tox)\.toml)", "pytest coverage tox", toml_entries),
        format(R"(package\.json)", "npm jest mocha ava nyc", data_entries),
        format("jest" + config + R"(\.json|jest-\w+\.json)", "jest", data_entries),
        format("(jest" + config + R"(|jest[.-]setup|setupTests))" + code, "jest", code_entries),
        format("vite(st)?" + config + code, "vitest", code_entries),
        format(R"(\.mocharc(\.jsonc?|\.ya?ml)?)", "mocha", data_entries),
        format(R"(\.mocharc)" + code, "mocha", code_entries),
        format(R"(mocha\.opts)", "mocha", argument_entries),
        format("ava" + config + code, "ava", code_entries),
        format("playwright" + config + code, "playwright", code_entries),
        format("cypress" + config + code, "cypress", code_entries),
        format(R"(\.(nyc|c8)rc(\.json|\.ya?ml)?)", "nyc", data_entries),
        format(R"(pom\.xml)", "maven", xml_entries),
        format(R"(maven\.config)", "maven", argument_entries),
        format(R"([^/]*\.gradle)", "gradle", groovy_entries),
        format(R"([^/]*\.gradle\.kts)", "gradle", code_entries),
        format(R"(junit-platform\.properties)", "junit", ini_entries),
        format(R"(testng[\w-]*\.xml)", "testng", xml_entries),
        format("Jenkinsfile", "jenkins", groovy_entries),
        format(R"(CMakeLists\.txt|CTest\w+\.cmake)", "cmake", cmake_entries),
        format(R"(CMakePresets\.json)", "cmake", data_entries),
        format(R"((Cargo|nextest)\.toml)", "cargo", toml_entries),
        format(R"(\.rspec)", "rspec", argument_entries),
        format(R"(Rakefile|\.simplecov|(spec|rails|test)_helper\.rb)", "rspec", code_entries),
        format(R"([^/]*\.(runsettings|csproj)|Directory\.Build\.props)", "dotnet", xml_entries),
        format(R"(xunit\.runner\.json)", "dotnet", data_entries),
        format(R"(phpunit\.xml(\.dist)?)", "phpunit", xml_entries),
        format(R"(\.?codecov\.ya?ml)", "codecov", data_entries),
    };
    return find_first(formats, [&](const SetupFormat& known) { return known.name.matches(path); });
}

bool is_makefile(const std::string& path) {
    static const Pattern name(R"((^|/)((GNU)?[Mm]akefile|[Jj]ustfile|[^/]*\.mk)$)");
    return name.matches(path);
}

// Arguments may be one string, or a list whose items are entries with the same key.
void add_arguments(const ConfigEntries& entries, const ConfigEntry& first, const Setting& written,
                   TestSetup& setup) {
    TestRun run{.tool = written.tool, .position = written.position};
    const auto count = std::ranges::count(entries, first.key, &ConfigEntry::key);
    for (const ConfigEntry& entry : entries) {
        if (entry.key == first.key && (count == 1 || entry.value.starts_with('-'))) {
            append(run.arguments, split_arguments(entry.value));
        } else if (entry.key == first.key) {
            run.arguments.push_back(entry.value);
        }
    }
    append(setup.settings, settings_in_arguments(run));
}

void add_script(const ConfigEntry& entry, const Setting& written, TestSetup& setup) {
    const bool is_npm = written.tool == "npm";
    TestRun place{.scope = is_npm ? "npm " + entry.key.substr(entry.key.find('.') + 1) : entry.key,
                  .is_in_ci = written.tool == "jenkins",
                  .position = written.position};
    if (place.is_in_ci && has_word(entry.key, "catch warn")) {
        place.settings.push_back(ignored_failure_at(place.position, ""));
    }
    if (place.is_in_ci && has_word(entry.key, "retry")) {
        place.settings.push_back(retries_at(place.position, ""));
    }
    // Tox ignores the failure of a command that starts with a hyphen.
    const std::string script = replace_all("\n" + entry.value, "\n- ", "\n! ").substr(1);
    add_script_runs(script, place, {.stops_on_error = !is_npm}, setup.runs);
}

// In package.json, each tool's settings are under its own name.
bool is_for(const std::string& tool, const ConfigEntry& entry, const std::string& path) {
    return !path.ends_with("package.json") || tool == "npm" || entry.key.starts_with(tool + ".") ||
           (tool == "nyc" && entry.key.starts_with("c8."));
}

void add_entry(const ConfigEntries& entries, const ConfigEntry& entry, const Setting& written,
               const std::string& earlier, TestSetup& setup) {
    const SettingRule* rule = find_first(key_rules(), [&](const SettingRule& known) {
        return known.applies_to(written.tool) && known.names.matches(entry.key);
    });
    if (rule == nullptr) {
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
            if (is_for(tool, entry, path)) {
                add_entry(entries, entry, written, earlier, setup);
            }
        }
    }
}

// Throws an Error if the file is malformed. What is set for a test or task that `earlier`, the
// file's text at base, does not name is left out: it is an addition.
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

// Unchanged files too: a setting may move within its folder, and CI calls the root's scripts.
std::set<std::string> files_to_read(const TreeChange& change,
                                    const std::vector<std::string>& tests) {
    const std::vector<std::string> changed = filtered(change.changed, is_setup_file);
    std::set<std::string> paths(changed.begin(), changed.end());
    std::set<std::string_view> folders{""};
    std::ranges::transform(changed, std::inserter(folders, folders.end()), folder_of);
    for (const std::string& test : tests) {
        for (std::string_view folder = folder_of(test); !folder.empty();
             folder = folder_above(folder)) {
            folders.insert(folder);
        }
    }
    for (const std::string& path : changed.empty() && tests.empty() ? changed : change.files) {
        if (folders.contains(folder_of(path)) ? is_setup_file(path) : is_pipeline_file(path)) {
            paths.insert(path);
        }
    }
    return paths;
}

void append_setup(TestSetup part, TestSetup& setup) {
    append(setup.settings, part.settings);
    std::erase_if(part.runs, [](const TestRun& run) { return !run.unparsed.empty(); });
    append(setup.runs, part.runs);
    setup.lines.merge(part.lines);
}

// No grammar parses all of its language, so only unparsed lines that are new count as an error.
std::optional<Error> find_new_gap(const SetupChange& parts) {
    for (const TestRun& run : parts.head.runs) {
        if (!run.unparsed.empty() &&
            std::ranges::count(parts.base.runs, run.unparsed, &TestRun::unparsed) == 0) {
            return Error(run.position, "specgate cannot parse this");
        }
    }
    return std::nullopt;
}

// Projects keep broken files on purpose, as the input of a test or as a template.
bool may_be_malformed(const std::string& path, const TestFiles& test_files) {
    return matches_any_glob(test_files.exclude, path) ||
           has_word(folder_of(path), "fixture fixtures testdata template templates cookiecutter");
}

// The Error tells why the side could not be read.
std::optional<Error> read_side(const std::string& path, const std::string& text,
                               const std::string& earlier, TestSetup& setup) {
    try {
        if (!trim(text).empty()) {
            read_setup_file(path, text, earlier, setup);
        }
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

// YAML has no such escape as the one in "a\.b", but it is plain what is meant. Gives the text with
// the backslashes doubled on each line that does not parse, if that mends it.
std::string with_plain_backslashes(const std::string& path, const std::string& text) {
    std::vector<std::string> lines = split(text, '\n');
    for (size_t mended = 0;;) {
        TestSetup unused;
        const std::optional<Error> error = read_side(path, join(lines, "\n"), text, unused);
        const size_t line = error ? static_cast<size_t>(error->position().line) : 0;
        if (line <= mended || line > lines.size() || !contains(lines[line - 1], "\\")) {
            return error ? text : join(lines, "\n");
        }
        lines[line - 1] = replace_all(lines[line - 1], "\\", "\\\\");
        mended = line;
    }
}

void read_both_sides(const TreeChange& change, const std::string& path, SetupChange& setups,
                     LooseningReport& report) {
    SetupChange parts;
    const std::string before = text_in(change.base, path);
    std::string after = text_in(change.head, path);
    std::optional<Error> of_base = read_side(path, before, before, parts.base);
    // Only a file that had the fault already is read in spite of it.
    if (of_base && is_pipeline_file(path)) {
        parts.base = {};
        of_base = read_side(path, with_plain_backslashes(path, before), before, parts.base);
        after = of_base ? after : with_plain_backslashes(path, after);
    }
    std::optional<Error> of_head = read_side(path, after, before, parts.head);
    if (!of_base && !of_head) {
        of_head = find_new_gap(parts);
        append_setup(std::move(parts.base), setups.base);
        append_setup(std::move(parts.head), setups.head);
    }
    if ((!of_base && !of_head) || std::ranges::count(change.changed, path) == 0) {
        return;
    }
    const std::string message =
        std::string("test settings were not read: ") + (of_head ? of_head : of_base)->what();
    if (of_head && !may_be_malformed(path, change.test_files)) {
        report.unknowns.push_back(message +
                                  ". Fix the syntax, or list the file under tests.exclude.");
    } else {
        report.notes.push_back(message);
    }
}

}  // namespace

bool is_setup_file(const std::string& path) {
    static const Pattern shell_script(R"(\.(ba)?sh$|^(\.?ci|scripts?|bin)/(run|ci|cibuild|test)$)");
    return !contains(path, "node_modules/") &&
           (is_pipeline_file(path) || is_makefile(path) || shell_script.matches(path) ||
            find_format(path) != nullptr);
}

SetupChange read_setup_change(const TreeChange& change, const std::vector<std::string>& tests,
                              LooseningReport& report) {
    SetupChange setups;
    for (const std::string& path : files_to_read(change, tests)) {
        read_both_sides(change, path, setups, report);
    }
    setups.base.runs = resolve_tasks(setups.base.runs);
    setups.head.runs = resolve_tasks(setups.head.runs);
    return setups;
}

}  // namespace specgate::inline loosening
