#include "loosening/production/code_lines.h"

#include <algorithm>
#include <cctype>
#include <string>
#include <unordered_set>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t nowhere = std::string_view::npos;

bool is_one_of(char letter, std::string_view letters) {
    return letters.find(letter) != nowhere;
}

class Lexer {
public:
    Lexer(std::string_view path, std::string_view source) : source_(source) {
        const std::string_view extension = path.substr(path.rfind('.') + 1);
        has_slash_comments_ = !is_listed(extension, "py rb sh exs");
        has_hash_comments_ = !has_slash_comments_ || extension == "php";
    }

    CodeLines read() {
        while (at_ < source_.size()) {
            read_next();
        }
        CodeLines with_words;
        for (CodeLine& line : lines_) {
            if (!line.words.empty()) {
                with_words.push_back(std::move(line));
            } else if (!with_words.empty()) {
                with_words.back().open_brackets += line.open_brackets;
            }
        }
        return with_words;
    }

private:
    void read_next() {
        const std::string_view rest = source_.substr(at_);
        if (is_one_of(rest[0], " \t\r\n")) {
            advance(1);
        } else if (const size_t comment = length_of_comment(rest)) {
            advance(comment);
        } else if (const size_t string = length_of_string(rest)) {
            read_string(rest.substr(0, string));
        } else if (const size_t word = length_of_word(rest)) {
            add_word(rest.substr(0, word), role_of_name(rest.substr(word)));
            last_mark_ = 'a';
            advance(word);
        } else {
            CodeLine& line = current_line();
            line.digest = combine(line.digest, static_cast<unsigned char>(rest[0]));
            line.open_brackets += rest[0] == '(' ? 1 : 0;
            line.open_brackets -= rest[0] == ')' ? 1 : 0;
            last_mark_ = rest[0];
            advance(1);
        }
    }

    void advance(size_t length) {
        for (const size_t end = std::min(at_ + length, source_.size()); at_ < end; ++at_) {
            if (source_[at_] == '\n') {
                ++number_;
                line_start_ = at_ + 1;
            }
        }
    }

    bool is_at_line_start() const { return lines_.empty() || lines_.back().number != number_; }

    // Python's docstrings count as comments. The `/*` in a pattern such as `a/*` opens none.
    size_t length_of_comment(std::string_view rest) const {
        const auto length_through = [&](std::string_view end) {
            return std::min(rest.find(end, end.size()), rest.size()) + end.size();
        };
        if ((has_hash_comments_ && rest[0] == '#') ||
            (has_slash_comments_ && rest.starts_with("//"))) {
            return std::min(rest.find('\n'), rest.size());
        }
        if (has_slash_comments_ && rest.starts_with("/*")) {
            return at_ == 0 || is_one_of(source_[at_ - 1], " \t\n({") ? length_through("*/") : 0;
        }
        const bool is_docstring = rest.starts_with(R"(""")") && has_hash_comments_ &&
                                  is_at_line_start() && !is_one_of(last_mark_, "(,");
        return is_docstring ? length_through(R"(""")") : 0;
    }

    // With its quotes. Zero for a quote that is not closed, as in Rust's `&'a str`.
    static size_t length_of_string(std::string_view rest) {
        if (!is_one_of(rest[0], "\"'`")) {
            return 0;
        }
        const bool is_triple = rest.starts_with(R"(""")") || rest.starts_with("'''");
        const std::string_view quote = rest.substr(0, is_triple ? 3 : 1);
        const bool may_span_lines = is_triple || quote == "`";
        for (size_t at = quote.size(); at < rest.size(); at += rest[at] == '\\' ? 2 : 1) {
            if (rest[at] == quote[0] && rest.substr(at).starts_with(quote)) {
                return at + quote.size();
            }
            if (rest[at] == '\n' && !may_span_lines) {
                break;
            }
        }
        return 0;
    }

    void read_string(std::string_view string) {
        const CodeWord::Role role = contains(string, " ") ? CodeWord::prose : CodeWord::key;
        CodeLine& line = current_line();
        line.digest = combine(line.digest, digest_of(string.substr(1, string.size() - 2)));
        for (size_t at = 0; at < string.size();) {
            const size_t length = length_of_word(string.substr(at));
            if (length > 0) {
                add_word(string.substr(at, length), role);
            }
            at += std::max<size_t>(length, 1);
        }
        last_mark_ = '"';
        advance(string.size());
    }

    CodeWord::Role role_of_name(std::string_view after) const {
        const std::string_view before = source_.substr(0, at_);
        if (after.starts_with('(')) {
            return CodeWord::call;
        }
        if (last_mark_ == '.' || before.ends_with("->") || before.ends_with("::")) {
            return CodeWord::member;
        }
        after.remove_prefix(after.starts_with(' ') ? 1 : 0);
        const bool is_given_value = after.size() > 1 && is_one_of(after[0], ":=") &&
                                    !is_one_of(after[1], ":=>") && is_one_of(last_mark_, "({,");
        return is_given_value || before.ends_with(':') ? CodeWord::key : CodeWord::plain;
    }

    void add_word(std::string_view text, CodeWord::Role role) {
        const bool is_number = text[0] >= '0' && text[0] <= '9';
        CodeLine& line = current_line();
        line.words.push_back({text, id_of_name(text), is_number ? CodeWord::number : role});
        line.digest = combine(line.digest, digest_of(text));
    }

    // The end of a wrapped signature, and a line such as `#ifdef`, do not end a block.
    CodeLine& current_line() {
        if (is_at_line_start()) {
            size_t indent = at_ - line_start_ + (is_one_of(source_[at_], ")]") ? 1 : 0);
            const bool is_annotation =
                is_one_of(source_[at_], "@[") || source_.substr(at_).starts_with("#[");
            if (indent == 0 && source_[at_] == '#' && !is_annotation && !lines_.empty()) {
                indent = lines_.back().indent;
            }
            lines_.push_back({number_, indent, 0, {}, is_annotation});
        }
        return lines_.back();
    }

    std::string_view source_;
    bool has_slash_comments_ = true;
    bool has_hash_comments_ = false;
    size_t at_ = 0;
    size_t line_start_ = 0;
    int number_ = 1;
    char last_mark_ = ' ';  // The last character of code.
    CodeLines lines_;
};

constexpr std::string_view statement_words =
    "if else elif elsif unless for foreach while do switch case when match try catch except "
    "finally rescue ensure with return yield raise throw await break continue import from using "
    "use require include package assert";

constexpr std::string_view other_common_words =
    "and or not in is as of new end then def fn fun func function lambda class struct enum "
    "interface trait impl module namespace type let var val const static final public private "
    "protected internal pub export default async override virtual readonly mut self this super cls "
    "true false none null nil undefined void any object bool boolean int long float double number "
    "str string list dict map set array len length size count range error err exception ok some "
    "get value std it test describe expect";

}  // namespace

Hash id_of_name(std::string_view name) {
    // FNV-1a, since a string for each word of a large repository would cost more than all the rest.
    Hash id = 0xcbf29ce484222325U;
    for (const unsigned char letter : name) {
        if (std::isalnum(letter) != 0) {
            id = (id ^ static_cast<Hash>(std::tolower(letter))) * 0x100000001b3U;
        }
    }
    return id;
}

bool is_common_word(const CodeWord& word) {
    static const std::unordered_set<Hash> common = [] {
        const std::string all = std::string(statement_words).append(" ").append(other_common_words);
        const std::vector<Hash> ids = transformed(split(all, ' '), id_of_name);
        return std::unordered_set<Hash>(ids.begin(), ids.end());
    }();
    return word.text.size() < 2 || common.contains(word.id);
}

CodeLines code_lines_of(std::string_view path, std::string_view source) {
    return Lexer(path, source).read();
}

std::span<const CodeLine> block_at(const CodeLines& lines, size_t index) {
    size_t end = index + 1;
    while (end < lines.size() && lines[end].indent > lines[index].indent) {
        ++end;
    }
    return std::span(lines).subspan(index, end - index);
}

std::vector<size_t> find_parents(const CodeLines& lines) {
    std::vector<size_t> parents;
    std::vector<size_t> open;
    for (size_t index = 0; index < lines.size(); ++index) {
        while (!open.empty() && lines[open.back()].indent >= lines[index].indent) {
            open.pop_back();
        }
        parents.push_back(open.empty() ? index : open.back());
        open.push_back(index);
    }
    return parents;
}

const CodeWord* name_defined_by(const CodeLine& line) {
    if (is_listed(line.words[0].text, statement_words)) {
        return nullptr;
    }
    const bool declares_variable = is_listed(line.words[0].text, "const let var val");
    const auto is_name = [](const CodeWord& word) { return !is_common_word(word); };
    const CodeWord* called = find_first(line.words, [&](const CodeWord& word) {
        return word.role == CodeWord::call && is_name(word);
    });
    return called != nullptr && !declares_variable ? called : find_first(line.words, is_name);
}

}  // namespace specgate::inline loosening
