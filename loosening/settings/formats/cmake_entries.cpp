// Reads the commands of a CMake file, without running them.
#include <algorithm>

#include "assertions/model/words.h"
#include "loosening/settings/formats/entry.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

struct CmakeCommand {
    std::string name;
    std::vector<std::string> arguments;
    int line = 0;
};

// Takes one word off `rest`, without its quotes.
std::string take_cmake_word(std::string_view& rest) {
    const bool is_quoted = rest[0] == '"';
    rest.remove_prefix(is_quoted ? 1 : 0);
    const size_t end = std::min(rest.find_first_of(is_quoted ? "\"" : " \t\n()#"), rest.size());
    std::string word(rest.substr(0, end));
    rest.remove_prefix(std::min(end + (is_quoted ? 1 : 0), rest.size()));
    return word;
}

std::vector<CmakeCommand> commands_in_cmake(std::string_view rest) {
    std::vector<CmakeCommand> commands;
    int depth = 0;
    int line = 1;
    while (!rest.empty()) {
        const std::string_view start = rest;
        if (rest[0] == '#') {
            rest.remove_prefix(
                std::min(rest.find(rest.starts_with("#[[") ? "]]" : "\n"), rest.size()));
        } else if (contains(" \t\n()]", rest.substr(0, 1))) {
            depth = std::max(0, depth + (rest[0] == '(' ? 1 : 0) - (rest[0] == ')' ? 1 : 0));
            rest.remove_prefix(1);
        } else if (depth == 0 || commands.empty()) {
            commands.push_back({lowercase(take_cmake_word(rest)), {}, line});
        } else {
            commands.back().arguments.push_back(take_cmake_word(rest));
        }
        line += static_cast<int>(std::count(start.begin(), rest.begin(), '\n'));
    }
    return commands;
}

void add_entries(const CmakeCommand& command, ConfigEntries& entries) {
    const std::vector<std::string>& arguments = command.arguments;
    if (arguments.empty()) {
        entries.push_back({command.name, command.name, command.line});
        return;
    }
    const bool skips_first = arguments.size() > 1 && is_listed(arguments[0], "NAME TEST");
    const std::string& subject = arguments[skips_first ? 1 : 0];
    entries.push_back({command.name, subject, command.line});
    if (command.name == "option") {
        entries.push_back(
            {"set." + subject, arguments.size() > 2 ? arguments[2] : "OFF", command.line, subject});
        return;
    }
    for (size_t at = 1; at < arguments.size(); ++at) {
        const std::string& before = arguments[at - 1];
        const bool is_property =
            before.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == before.npos;
        const std::string key = is_property && !before.empty() ? before : "argument";
        entries.push_back({key_within(command.name, key), arguments[at], command.line,
                           command.name == "set" ? "" : subject});
    }
}

}  // namespace

ConfigEntries cmake_entries(const std::string& /*path*/, const std::string& text) {
    ConfigEntries entries;
    int dead_depth = 0;  // Within `if(FALSE)`.
    for (const CmakeCommand& command : commands_in_cmake(text)) {
        if (command.name == "if") {
            const bool is_never =
                is_listed(uppercase(join(command.arguments, " ")), "0 FALSE OFF NO");
            dead_depth += dead_depth > 0 || is_never ? 1 : 0;
        } else if (command.name == "endif" || (command.name == "else" && dead_depth == 1)) {
            dead_depth = std::max(0, dead_depth - 1);
        } else if (dead_depth == 0) {
            add_entries(command, entries);
        }
    }
    return entries;
}

}  // namespace specgate::inline loosening
