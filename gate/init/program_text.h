// Searches the source of a project's program for hints on how to start it.
#pragma once

#include <string>
#include <vector>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

// As Survey::find(), without tests and examples. Those nearest to `folder` come first.
std::vector<std::string> program_files(const Survey& survey, const std::string& glob,
                                       const std::string& folder);

// The files' lines, without those that are comments.
std::string code_of(const Survey& survey, const std::vector<std::string>& paths);

// What the regular expression's first group matches, in the first line that it matches. Empty if
// there is none.
std::string first_capture(const std::string& text, const std::string& expression);

}  // namespace specgate::inline gate::setup
