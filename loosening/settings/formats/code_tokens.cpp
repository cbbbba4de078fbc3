#include "loosening/settings/formats/code_tokens.h"

#include <algorithm>
#include <cctype>

#include "loosening/settings/formats/text_cursor.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

bool is_word_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte >= 0x80 || contains("_.$-", {&letter, 1});
}

class CodeSplitter : TextCursor {
public:
    CodeSplitter(std::string_view text, std::string_view comment)
        : TextCursor(text, 1), comment_(comment) {}

    std::vector<CodeToken> split() {
        while (!rest_.empty()) {
            step();
        }
        return std::move(tokens_);
    }

private:
    void add(CodeToken::Type type, size_t length) {
        const int line = line_;
        tokens_.push_back({type, std::string(take(length)), line});
    }

    // A quote that is never closed, as an apostrophe in a heredoc, costs only its own line.
    void add_string(std::string_view quote) {
        CodeToken token{CodeToken::string, "", line_};
        const bool spans_lines = quote.size() > 1 || quote == "`";
        take(quote.size());
        while (!rest_.empty() && !rest_.starts_with(quote) && (spans_lines || rest_[0] != '\n')) {
            const bool is_escape = rest_[0] == '\\' && rest_.size() > 1;
            const bool is_plain = is_escape && (rest_[1] == '\\' || rest_[1] == quote[0]);
            token.text += take(is_escape ? 2 : 1).substr(is_plain ? 1 : 0);
        }
        take(rest_.starts_with(quote) ? quote.size() : 0);
        tokens_.push_back(std::move(token));
    }

    bool expects_value() const {
        return !tokens_.empty() && tokens_.back().type == CodeToken::mark &&
               contains("=:,([\n", tokens_.back().text);
    }

    void step() {
        const char letter = rest_[0];
        if (rest_.starts_with(comment_)) {
            take(rest_.find('\n'));
        } else if (comment_ == "//" && rest_.starts_with("/*")) {
            take(std::min(rest_.find("*/"), rest_.size()) + 2);
        } else if (rest_.starts_with(R"(""")") || rest_.starts_with("'''")) {
            add_string(rest_.substr(0, 3));
        } else if (contains("\"'`", {&letter, 1}) || (letter == '/' && expects_value())) {
            add_string(rest_.substr(0, 1));
        } else if (is_word_letter(letter)) {
            const auto* end = std::ranges::find_if_not(rest_, is_word_letter);
            add(CodeToken::word, static_cast<size_t>(end - rest_.begin()));
        } else if (letter == ' ' || letter == '\t') {
            take(1);
        } else {
            const bool is_pair = rest_.size() > 1 && contains("=!<>", {&letter, 1}) &&
                                 (rest_[1] == '=' || rest_[1] == '>');
            add(CodeToken::mark, is_pair ? 2 : 1);
        }
    }

    std::string_view comment_;
    std::vector<CodeToken> tokens_;
};

}  // namespace

std::vector<CodeToken> split_code(std::string_view text, std::string_view comment) {
    return CodeSplitter(text, comment).split();
}

}  // namespace specgate::inline loosening
