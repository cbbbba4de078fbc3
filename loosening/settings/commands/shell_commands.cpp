#include "loosening/settings/commands/shell_commands.h"

#include <algorithm>
#include <array>

#include "assertions/model/words.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_bash();

namespace specgate::inline loosening {
namespace {

using ShellNode = reading::Node;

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

// The grammar takes the arguments that follow `>log` for more of its targets.
void add_words(const ShellNode& node, std::vector<std::string>& words) {
    if (node.kind == "file_redirect") {
        const ShellNode* target = node.find("destination");
        for (const ShellNode& part : node.children) {
            if (target != nullptr && &part > target) {
                words.push_back(word_in(part));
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

std::vector<JoinedLine> joined_lines_of(const std::string& text) {
    std::vector<JoinedLine> lines;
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

// In an array, as in such a list, a line's end parts words and a `#` starts a comment.
std::vector<std::string> split_arguments(std::string_view text) {
    const ShellScript script("list=(\n" + std::string(text) + "\n)");
    std::vector<std::string> words;
    add_every_word(script.syntax().root, words);
    return words;
}

}  // namespace specgate::inline loosening
