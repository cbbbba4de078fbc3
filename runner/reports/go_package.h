// What the events of `go test -json` add up to for one package.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline runner {

// A test or a package, over all its attempts.
struct GoTally {
    int passes = 0;
    int failures = 0;
    bool is_running = false;
    bool has_just_passed = false;
    std::string output;   // Of the present attempt.
    std::string message;  // Of the first failure, or else of the skip.

    void add_output(std::string_view text);

    // `action` is "pass", "fail" or "skip".
    void end(std::string_view action);
};

// A panic ends the program of the whole package.
bool holds_go_panic(std::string_view output);

// What a test said through its `t`, and its panic, without what else it printed. Empty if none.
std::string find_go_complaints(std::string_view output);

struct GoPackage {
    GoTally own;  // A failure counts here only if no test explains it.
    std::map<std::string, GoTally> tests;
    std::vector<std::string> started;  // In the present attempt.
    bool has_failed_test = false;      // Likewise.
    bool is_unbuilt = false;
    bool has_unfinished_test = false;

    // test2json loses some results, so a test without one shares the fate of its package.
    void end(std::string_view action);

    void fail_to_build();
};

}  // namespace specgate::inline runner
