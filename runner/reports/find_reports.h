// Finds the files that may be reports or run records, among files, folders and globs.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline runner {

struct RunFile {
    std::string path;
    bool was_named = false;  // Otherwise it lay in a folder or met a glob, and may be anything.
};

// Throws an Error for a name that leads to no file. `output`, which may be empty, is the file that
// is about to be written: what an earlier run left there counts only if it is named.
std::vector<RunFile> find_run_files(const std::vector<std::string>& names,
                                    const std::string& output);

// At any depth, sorted, and without hidden folders.
std::vector<RunFile> files_under(const std::string& folder);

// In any case. The endings are in lower case.
bool has_ending(const std::string& path, std::initializer_list<std::string_view> endings);

}  // namespace specgate::inline runner
