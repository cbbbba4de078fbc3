// Reads a shell script through tree-sitter's grammar of Bash: its commands, their words with the
// variables filled in, and what becomes of a command's failure.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assertions/syntax/tree.h"
#include "loosening/settings/formats/entry.h"
#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

using ShellNode = reading::Node;

struct ShellCommand {
    std::vector<std::string> words;      // Without quotes and redirections; never empty.
    std::vector<const ShellNode*> path;  // From the script's root down to the command.

    const ShellNode& node() const { return *path.back(); }
};

bool exits_with_success(const ShellCommand& command);

// `exit 1`, `false`, `die "..."` and their like.
bool passes_failure_on(const ShellCommand& command);

// An assignment is a command too. That of an array is one word: `args='-k' 'a b'`.
class ShellScript {
public:
    explicit ShellScript(std::string_view text);
    ShellScript(const ShellScript&) = delete;
    ShellScript& operator=(const ShellScript&) = delete;

    const reading::Syntax& syntax() const { return syntax_; }

    // In the order of the text, with those in `$(...)`.
    const std::vector<ShellCommand>& commands() const { return commands_; }

    std::string_view text_before(const ShellNode& node) const;
    std::string_view text_after(const ShellNode& node) const;

private:
    void collect(std::vector<const ShellNode*>& path);

    std::string text_;
    reading::Syntax syntax_;
    std::vector<ShellCommand> commands_;
};

// A line that ends in a backslash is one with the next.
std::vector<NumberedLine> joined_lines_of(const std::string& text);

// The words of a list of arguments, which may span lines.
std::vector<std::string> split_arguments(std::string_view text);

// Fills in `$NAME`, `${NAME}`, `${NAME[@]}`, `$(NAME)` and `${{ env.NAME }}` where the name is
// known, and `${NAME:-default}` also where it is not.
std::string expand_known(std::string_view text, const Variables& variables);

// A command's words, expanded. Its leading assignments are moved into `variables`.
std::vector<std::string> take_assignments(const std::vector<std::string>& words,
                                          Variables& variables);

// The shell's options when the script starts.
struct ShellMode {
    bool stops_on_error = false;  // set -e
    bool fails_pipes = false;     // set -o pipefail
};

// The setting by which the script ignores the command's failure, retries the command or never
// reaches it. Nothing if the failure fails the script, whose text begins at `start`.
std::optional<Setting> follow_failure(const ShellScript& script, const ShellCommand& failing,
                                      ShellMode mode, Position start);

}  // namespace specgate::inline loosening
