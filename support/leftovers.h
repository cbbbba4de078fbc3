// Marks what this run makes and starts, so that a later run can clear it away if this one is
// killed.
#pragma once

#include <filesystem>
#include <string>

namespace specgate {

// The variable that holds the mark in each command's environment.
constexpr const char* run_mark_variable = "SPECGATE_RUN";

// Such as "/tmp/specgate-run-a1B2c3". The run holds a lock on the file MARK.lock while it lives.
// Throws an Error if that cannot be created.
const std::string& run_mark();

// "MARK-XXXXXX", for mkdtemp() and its like.
std::string scratch_template();

// Whether some run's scratch_template() gave this name.
bool is_scratch_name(const std::filesystem::path& path);

// Ends the processes and removes the files of this user's runs that have died. The first looks in
// the folder for temporary files.
void clear_leftovers();
void clear_leftovers_in(const std::filesystem::path& folder);

// With all that it holds, as far as that can be done.
void remove_folder(const std::filesystem::path& folder);

}  // namespace specgate
