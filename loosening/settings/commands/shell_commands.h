// Splits a shell script into its simple commands.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline loosening {

// A keyword or a bracket is a command of its own: "if", "do", "(", "}".
struct ShellCommand {
    std::vector<std::string> words;  // Without quotes and redirections; never empty.
    std::string joiner = ";";        // What follows it: ";", "&&", "||", "|" or "&".
    int line = 0;                    // From 0.
};

std::vector<ShellCommand> split_commands(std::string_view script);

// The words of a list of arguments, which may span lines.
std::vector<std::string> split_arguments(std::string_view text);

}  // namespace specgate::inline loosening
