#include "loosening/settings/commands/shell_commands.h"

#include <algorithm>
#include <array>

#include "assertions/model/words.h"
#include "specs/schemas/pattern.h"
#include "support/lists.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_bash();

namespace specgate::inline loosening {
namespace {

constexpr size_t max_expanded_bytes = 20'000;
constexpr size_t max_reference_bytes = 1000;

// The length of the `$NAME`, `${...}` or `$(...)` that `text` starts with; 1 if it is not closed.
size_t length_of_reference(std::string_view text) {
    if (!text.starts_with("${") && !text.starts_with("$(")) {
        return 1 + length_of_word(text.substr(1));
    }
    const char closer = text[1] == '(' ? ')' : '}';
    int depth = 0;
    for (size_t at = 1; at < std::min(text.size(), max_reference_bytes); ++at) {
        depth += (text[at] == text[1] ? 1 : 0) - (text[at] == closer ? 1 : 0);
        if (depth == 0) {
            return at + 1;
        }
    }
    return 1;
}

std::optional<std::string> value_of_reference(std::string_view text, const Variables& variables) {
    const size_t opener = text.starts_with("${{ env.") ? 8 : text.find_first_not_of("${(");
    text.remove_prefix(std::min(opener, text.size()));
    const auto known = variables.find(std::string(text.substr(0, length_of_word(text))));
    text.remove_prefix(length_of_word(text));
    text.remove_prefix(is_listed(text.substr(0, 3), "[@] [*]") ? 3 : 0);
    text.remove_prefix(text.starts_with(':') ? 1 : 0);
    const bool has_default = text.starts_with('-') || text.starts_with('=');
    if (known == variables.end()) {
        return has_default ? std::optional(expand_known(text.substr(1, text.size() - 2), variables))
                           : std::nullopt;
    }
    // `${A[@]+"${A[@]}"}` is how a script passes an array that may be empty.
    const bool is_plain = text.find_first_not_of(" })") == std::string_view::npos;
    return is_plain || has_default || contains(text, "[@]}") ? std::optional(known->second)
                                                             : std::nullopt;
}

// What GitHub, just and CircleCI fill in before a shell sees the script.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> placeholders = {
    {{"${{", "}}"},
     {"{{", "}}"},
     {"<< parameters.", ">>"},
     {"<<parameters.", ">>"},
     {"<< pipeline.", ">>"}}};

// Makes each placeholder a plain word of the same length.
void mask_placeholders(std::string& text) {
    for (const auto& [opener, closer] : placeholders) {
        size_t end = 0;
        for (size_t start = 0; (start = text.find(opener, end)) != std::string::npos &&
                               (end = text.find(closer, start)) != std::string::npos;) {
            if (opener == "${{" || text.find('\n', start) > end) {
                std::fill_n(&text[start], end + closer.size() - start, '_');
            }
        }
    }
}

// `escapable` has the letters before which a backslash is dropped; empty for all.
std::string without_escapes(std::string_view text, std::string_view escapable) {
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        const bool is_escape = text[at] == '\\' && at + 1 < text.size() &&
                               (escapable.empty() || contains(escapable, text.substr(at + 1, 1)));
        at += is_escape ? 1 : 0;
        plain += is_escape && text[at] == '\n' ? "" : text.substr(at, 1);
    }
    return plain;
}

std::string word_in(const ShellNode& node) {
    const std::string_view text = node.text;
    if (is_listed(node.kind, "string raw_string ansi_c_string") && text.size() > 1) {
        const size_t start = text.find_first_of("'\"") + 1;
        const std::string_view content = text.substr(start, text.size() - start - 1);
        return node.kind == "string" ? without_escapes(content, "\"\\`\n") : std::string(content);
    }
    if (node.kind == "variable_assignment") {
        const std::string_view value = node["value"].text;
        return std::string(text.substr(0, text.size() - value.size())) + word_in(node["value"]);
    }
    if (!is_listed(node.kind, "command_name concatenation array")) {
        return node.kind == "word" ? without_escapes(text, "") : std::string(text);
    }
    std::string word;
    for (const ShellNode& part : node.children) {
        const std::string piece = word_in(part);
        word += node.kind == "array" && !piece.starts_with('$') ? shell_quote(piece) : piece;
        word += node.kind == "array" ? " " : "";
    }
    return word;
}

// In `pytest >log -x`, the grammar reads `-x` as a second target; it is an argument.
void add_words(const ShellNode& node, std::vector<std::string>& words) {
    if (node.kind == "file_redirect") {
        for (const ShellNode* argument : reading::select(node, "destination")) {
            if (argument != node.find("destination")) {
                words.push_back(word_in(*argument));
            }
        }
    } else if (is_listed(node.kind, "command declaration_command")) {
        std::ranges::for_each(node.children,
                              [&](const ShellNode& part) { add_words(part, words); });
    } else if (!is_listed(node.kind, "herestring_redirect subshell") && !node.text.empty()) {
        words.push_back(word_in(node));
    }
}

void add_every_word(const ShellNode& node, std::vector<std::string>& words) {
    if (is_listed(node.kind, "word number concatenation command_substitution") ||
        node.kind.ends_with("string") || node.kind.ends_with("expansion")) {
        words.push_back(word_in(node));
        return;
    }
    std::ranges::for_each(node.children,
                          [&](const ShellNode& part) { add_every_word(part, words); });
}

}  // namespace

std::string expand_known(std::string_view text, const Variables& variables) {
    std::string expanded;
    while (contains(text, "$") && expanded.size() < max_expanded_bytes) {
        expanded += text.substr(0, text.find('$'));
        text.remove_prefix(text.find('$'));
        const size_t length = length_of_reference(text);
        const auto value = value_of_reference(text.substr(0, length), variables);
        expanded += value.value_or("$");
        text.remove_prefix(value ? length : 1);
    }
    return expanded.append(text);
}

std::vector<std::string> take_assignments(const std::vector<std::string>& words,
                                          Variables& variables) {
    static const Pattern assignment(R"(^[A-Za-z_]\w*\+?=)");
    std::vector<std::string> rest;
    for (const std::string& word : words) {
        const std::string expanded = expand_known(word, variables);
        if (rest.empty() && assignment.matches(expanded)) {
            const size_t sign = expanded.find('=');
            std::string& held = variables[expanded.substr(0, length_of_word(expanded))];
            held.resize(expanded[sign - 1] == '+' ? held.size() : 0);
            held += expanded.substr(sign + 1);
        } else if (word.starts_with('$') && expanded != word) {
            append(rest, split_arguments(expanded));
        } else if (!rest.empty() || !is_listed(word, "export env cross-env -a -r -x")) {
            rest.push_back(expanded);
        }
    }
    return rest;
}

bool exits_with_success(const ShellCommand& command) {
    return command.words == std::vector<std::string>{"exit", "0"};
}

bool passes_failure_on(const ShellCommand& command) {
    const std::string& word = command.words[0];
    const bool fails = word == "false" || has_word(word, "die fail fatal abort error");
    return is_listed(word, "exit return") ? command.words.back() != "0" : fails;
}

// The nodes point into `text_`, so they show the placeholders again once it is restored.
ShellScript::ShellScript(std::string_view text) : text_(std::string(text) + "\n") {
    mask_placeholders(text_);
    syntax_ = reading::parse(text_, tree_sitter_bash());
    std::ranges::copy(text, text_.begin());
    std::vector<const ShellNode*> path{&syntax_.root};
    collect(path);
}

void ShellScript::collect(std::vector<const ShellNode*>& path) {
    const ShellNode& node = *path.back();
    for (const ShellNode& child : node.children) {
        const bool is_in_command = is_listed(node.kind, "command declaration_command");
        path.push_back(&child);
        if (is_listed(child.kind, "command declaration_command") ||
            (child.kind == "variable_assignment" && !is_in_command)) {
            add_words(child, commands_.emplace_back(ShellCommand{.path = path}).words);
            commands_.resize(commands_.size() - (commands_.back().words.empty() ? 1 : 0));
        } else if (child.kind == "file_redirect" && !is_in_command && !commands_.empty()) {
            add_words(child, commands_.back().words);
        }
        collect(path);
        path.pop_back();
    }
}

std::string_view ShellScript::text_before(const ShellNode& node) const {
    return {text_.data(), node.text.data()};
}

std::string_view ShellScript::text_after(const ShellNode& node) const {
    return std::string_view(text_).substr(text_before(node).size() + node.text.size());
}

std::vector<NumberedLine> joined_lines_of(const std::string& text) {
    std::vector<NumberedLine> lines;
    int number = 0;
    for (const std::string& line : split(text, '\n')) {
        ++number;
        if (!lines.empty() && lines.back().text.ends_with('\\')) {
            lines.back().text.back() = ' ';
            lines.back().text += line;
        } else {
            lines.push_back({line, number});
        }
    }
    return lines;
}

// It is parsed as a shell array, where line ends separate words and `#` starts a comment.
std::vector<std::string> split_arguments(std::string_view text) {
    const ShellScript script("list=(\n" + std::string(text) + "\n)");
    std::vector<std::string> words;
    add_every_word(script.syntax().root, words);
    return words;
}

}  // namespace specgate::inline loosening
