// Makes a suite's own command run only some of its tests, where it names a runner that we know.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace specgate::inline runner {

// The same tests in two ways. A runner that can take files takes those, if any are given.
struct TestChoice {
    std::vector<std::string> files;
    std::vector<std::string> names;  // As reports have them, with or without their groups.
};

// The script with a filter for its runner. The filter may take in more tests than were chosen.
// Nothing if no test is chosen, or unless the script calls exactly one known runner.
std::optional<std::string> narrowed_script(const std::string& script, const TestChoice& choice);

}  // namespace specgate::inline runner
