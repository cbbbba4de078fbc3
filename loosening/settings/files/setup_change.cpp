#include "loosening/settings/files/setup_change.h"

#include <algorithm>

#include "loosening/settings/commands/pipelines.h"
#include "loosening/settings/commands/tasks.h"
#include "loosening/settings/files/setup_files.h"
#include "loosening/settings/rules/file_roles.h"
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
    std::ranges::move(part.runs, std::back_inserter(setup.runs));
    setup.lines.merge(part.lines);
}

// A file that was never well-formed, such as a template, is no obstacle.
void read_both_sides(const TreeChange& change, const std::string& path, SetupChange& setups,
                     LooseningReport& report) {
    SetupChange parts;
    bool was_readable = false;
    try {
        const std::string before = text_in(change.base, path);
        const std::string after = text_in(change.head, path);
        if (!trim(before).empty()) {
            read_setup_file(path, before, before, parts.base);
            was_readable = true;
        }
        if (!trim(after).empty()) {
            read_setup_file(path, after, before, parts.head);
        }
    } catch (const Error& error) {
        if (std::ranges::count(change.changed, path) > 0) {
            (was_readable ? report.unknowns : report.notes)
                .push_back(std::string("test settings were not read: ") + error.what());
        }
        return;
    }
    append_setup(std::move(parts.base), setups.base);
    append_setup(std::move(parts.head), setups.head);
}

}  // namespace

SetupChange read_setup_change(const TreeChange& change, LooseningReport& report) {
    SetupChange setups;
    for (const std::string& path : files_to_read(change)) {
        read_both_sides(change, path, setups, report);
    }
    setups.base.runs = resolve_tasks(setups.base.runs);
    setups.head.runs = resolve_tasks(setups.head.runs);
    return setups;
}

}  // namespace specgate::inline loosening
