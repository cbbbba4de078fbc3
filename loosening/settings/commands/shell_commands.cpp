#include "loosening/settings/commands/shell_commands.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "assertions/model/words.h"
#include "loosening/settings/formats/text_cursor.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// The length of `$(...)` or `${...}`, with all that it nests.
size_t length_of_expansion(std::string_view text) {
    const char opener = text[1];
    const char closer = opener == '(' ? ')' : '}';
    int depth = 0;
    for (size_t at = 1; at < text.size(); ++at) {
        depth += (text[at] == opener ? 1 : 0) - (text[at] == closer ? 1 : 0);
        if (depth == 0) {
            return at + 1;
        }
    }
    return 2;
}

class ShellSplitter : TextCursor {
public:
    explicit ShellSplitter(std::string_view script) : TextCursor(script, 0) {}

    std::vector<ShellCommand> split() {
        while (!rest_.empty()) {
            step();
        }
        end_command(";");
        return std::move(commands_);
    }

private:
    void extend_word(std::string_view text) {
        current_.line = current_.words.empty() && !word_ ? line_ : current_.line;
        word_ = word_.value_or("").append(text);
    }

    void end_word() {
        const std::optional<std::string> word = std::exchange(word_, std::nullopt);
        if (!word) {
            return;
        }
        const std::string redirection = std::exchange(redirection_, "");
        if (redirection == "<<" || redirection == "<<-") {
            heredoc_end_ = *word;
        } else if (redirection.empty()) {
            current_.words.push_back(*word);
        }
        if (current_.words.size() == 1 &&
            is_one_of(*word, {"if", "then", "elif", "else", "while", "until", "do", "{", "!"})) {
            commands_.push_back(std::exchange(current_, {}));
        }
    }

    void end_command(std::string_view joiner) {
        end_word();
        if (!current_.words.empty()) {
            current_.joiner = joiner;
            commands_.push_back(std::exchange(current_, {}));
        }
    }

    void skip_heredoc() {
        while (!heredoc_end_.empty() && !rest_.empty()) {
            if (trim(take(std::min(rest_.find('\n'), rest_.size()) + 1)) == heredoc_end_) {
                heredoc_end_.clear();
            }
        }
    }

    void read_quoted() {
        const char quote = take(1)[0];
        extend_word("");
        while (!rest_.empty() && rest_[0] != quote) {
            if (quote == '"' && rest_.starts_with("$(")) {
                extend_word(take(length_of_expansion(rest_)));
            } else {
                take(quote == '"' && rest_.starts_with("\\\"") ? 1 : 0);
                extend_word(take(1));
            }
        }
        take(1);
    }

    void read_redirection() {
        if (word_ && word_->find_first_not_of("0123456789") == std::string::npos) {
            word_.reset();
        }
        end_word();
        redirection_ = take(rest_.find_first_not_of("<>&-"));
    }

    void read_operator() {
        const bool is_double =
            rest_.size() > 1 && rest_[1] == rest_[0] && contains("&|;", rest_.substr(0, 1));
        const std::string_view symbol = rest_.substr(0, is_double ? 2 : 1);
        end_command(contains("&&||", symbol) ? symbol : ";");
        if (symbol == "(" || symbol == ")" || symbol == ";;") {
            extend_word(symbol);
            symbol == "(" ? end_command(";") : end_word();
        }
        take(symbol.size());
        if (symbol == "\n") {
            skip_heredoc();
        }
    }

    void step() {
        const char letter = rest_[0];
        if (letter == '#' && !word_) {
            take(rest_.find('\n'));
        } else if (letter == ' ' || letter == '\t' || rest_.starts_with("\\\n")) {
            end_word();
            take(letter == '\\' ? 2 : 1);
        } else if (letter == '\\') {
            extend_word(take(2).substr(1));
        } else if (letter == '"' || letter == '\'') {
            read_quoted();
        } else if (rest_.starts_with("$(") || rest_.starts_with("${")) {
            extend_word(take(length_of_expansion(rest_)));
        } else if (letter == '<' || letter == '>' || rest_.starts_with("&>")) {
            read_redirection();
        } else if (contains("\n;&|()", {&letter, 1})) {
            read_operator();
        } else {
            extend_word(take(1));
        }
    }

    std::optional<std::string> word_;
    std::string redirection_;  // That the next word belongs to.
    std::string heredoc_end_;
    ShellCommand current_;
    std::vector<ShellCommand> commands_;
};

}  // namespace

std::vector<ShellCommand> split_commands(std::string_view script) {
    return ShellSplitter(script).split();
}

std::vector<std::string> split_arguments(std::string_view text) {
    std::vector<std::string> words;
    for (const ShellCommand& command : split_commands(text)) {
        words.insert(words.end(), command.words.begin(), command.words.end());
    }
    return words;
}

}  // namespace specgate::inline loosening
