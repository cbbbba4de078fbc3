#include "loosening/settings/files/setup_change.h"

#include <algorithm>
#include <optional>

#include "assertions/model/words.h"
#include "loosening/settings/commands/pipelines.h"
#include "loosening/settings/commands/tasks.h"
#include "loosening/settings/files/setup_files.h"
#include "loosening/settings/rules/file_roles.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// Settings move between the files of a folder, and CI calls those of the root.
std::set<std::string> files_to_read(const TreeChange& change) {
    std::set<std::string> paths;
    std::set<std::string> folders{""};
    for (const std::string& path : change.changed) {
        if (is_setup_file(path)) {
            paths.insert(path);
            folders.insert(folder_holding(path));
        }
    }
    for (const std::string& path : paths.empty() ? std::vector<std::string>() : change.files) {
        if (folders.contains(folder_holding(path)) ? is_setup_file(path) : is_pipeline_file(path)) {
            paths.insert(path);
        }
    }
    return paths;
}

void append_setup(TestSetup part, TestSetup& setup) {
    std::ranges::move(part.settings, std::back_inserter(setup.settings));
    std::erase_if(part.runs, [](const TestRun& run) { return !run.unparsed.empty(); });
    std::ranges::move(part.runs, std::back_inserter(setup.runs));
    setup.lines.merge(part.lines);
}

// No grammar knows all of its language, so the gaps that the change leaves alone are no obstacle.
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
           has_word(folder_holding(path),
                    {"fixture", "fixtures", "testdata", "template", "templates", "cookiecutter"});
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

void read_both_sides(const TreeChange& change, const TestFiles& test_files, const std::string& path,
                     SetupChange& setups, LooseningReport& report) {
    SetupChange parts;
    const std::string before = text_in(change.base, path);
    const std::optional<Error> of_base = read_side(path, before, before, parts.base);
    std::optional<Error> of_head = read_side(path, text_in(change.head, path), before, parts.head);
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
    if (of_head && !may_be_malformed(path, test_files)) {
        report.unknowns.push_back(message +
                                  ". Fix the syntax, or list the file under tests.exclude.");
    } else {
        report.notes.push_back(message);
    }
}

}  // namespace

SetupChange read_setup_change(const TreeChange& change, const TestFiles& test_files,
                              LooseningReport& report) {
    SetupChange setups;
    for (const std::string& path : files_to_read(change)) {
        read_both_sides(change, test_files, path, setups, report);
    }
    setups.base.runs = resolve_tasks(setups.base.runs);
    setups.head.runs = resolve_tasks(setups.head.runs);
    return setups;
}

}  // namespace specgate::inline loosening
