// Reads as much Groovy as Gradle's and Jenkins's files need. It has no grammar from its makers.
#include <algorithm>
#include <cctype>
#include <utility>

#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"
#include "loosening/settings/formats/code_values.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr int max_groovy_nesting = 64;

bool is_word_letter(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80 || letter == '_' || letter == '.' ||
           letter == '$';
}

// A quote that is never closed costs only its own line.
size_t length_of_string(std::string_view text, std::string_view quote) {
    size_t at = quote.size();
    while (at < text.size() && !text.substr(at).starts_with(quote) &&
           (quote.size() > 1 || text[at] != '\n')) {
        at += text[at] == '\\' ? 2 : 1;
    }
    return std::min(at, text.size());
}

// A token is a text, a number, a name, or an operation for any mark and for a line's end.
class GroovyReader {
public:
    explicit GroovyReader(std::string_view text) : rest_(text) { advance(); }

    Code read_until(std::string_view closer, Code block) {
        ++nesting_;
        while (!token_.is_nothing() && !take_mark(closer)) {
            if (is_at(", ; \n ) ] }") || nesting_ > max_groovy_nesting) {
                advance();
            } else {
                block.parts.push_back(read_statement());
            }
        }
        --nesting_;
        return block;
    }

private:
    std::string_view take(size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    Code read_token() {
        take(rest_.find_first_not_of(" \t"));
        while (rest_.starts_with("//") || rest_.starts_with("/*")) {
            take(rest_[1] == '/' ? rest_.find('\n') : std::min(rest_.find("*/"), rest_.size()) + 2);
            take(rest_.find_first_not_of(" \t"));
        }
        Code token{.line = line_};
        if (rest_.empty()) {
            return token;
        }
        if (rest_[0] == '"' || rest_[0] == '\'' || (rest_[0] == '/' && is_at("= : , ( [ ~"))) {
            const std::string quote(rest_.starts_with(std::string(3, rest_[0])) ? 3 : 1, rest_[0]);
            const std::string_view literal = take(length_of_string(rest_, quote));
            take(rest_.starts_with(quote) ? quote.size() : 0);
            token.shape = Shape::text;
            token.text = reading::read_string_content("", literal.substr(quote.size()));
        } else if (is_word_letter(rest_[0])) {
            token.shape = contains("0123456789", rest_.substr(0, 1)) ? Shape::number : Shape::name;
            token.text = take(std::ranges::find_if_not(rest_, is_word_letter) - rest_.begin());
        } else {
            token.shape = Shape::operation;
            token.text =
                take(is_listed(rest_.substr(0, 2), "== != <= >= += && || ?: << ->") ? 2 : 1);
        }
        return token;
    }

    Code advance() { return std::exchange(token_, read_token()); }

    bool is_at(std::string_view marks) const {
        return token_.shape == Shape::operation && is_listed(token_.text, marks);
    }

    bool take_mark(std::string_view marks) { return is_at(marks) && !advance().is_nothing(); }

    Code read_closure() { return {Shape::function, "", {{}, read_until("}", {Shape::sequence})}}; }

    // With the calls and the closure that follow it.
    Code read_operand() {
        while (is_at("\n ! ~") ||
               (token_.shape == Shape::name && is_listed(token_.text, "new if else return"))) {
            advance();
        }
        if (is_at(", ; ) ] }")) {
            return {};
        }
        Code code = take_mark("{")   ? read_closure()
                    : take_mark("(") ? read_until(")", {Shape::list})
                    : take_mark("[") ? read_until("]", {Shape::list})
                                     : advance();
        for (int step = 0; step < max_groovy_nesting; ++step) {
            if (take_mark("(")) {
                code = read_until(")", {Shape::call, "", {std::move(code)}});
            } else if (take_mark("{")) {
                code = code.shape == Shape::call ? code : Code{Shape::call, "", {code}};
                code.parts.push_back(read_closure());
            } else if (token_.shape == Shape::name && token_.text.starts_with('.')) {
                code = {Shape::member, advance().text.substr(1), {std::move(code)}};
            }
        }
        return code;
    }

    Code read_expression() {
        Code code = read_operand();
        for (int step = 0; step < max_groovy_nesting; ++step) {
            if (is_at("* / + - == != < > <= >= && || ?: <<")) {
                code = {Shape::operation, advance().text, {std::move(code), read_operand()}};
            } else if (take_mark("?")) {
                code = {Shape::branch, "", {std::move(code), read_operand()}};
                code.parts.push_back(take_mark(":") ? read_operand() : Code{});
            }
        }
        return code;
    }

    Code read_argument() {
        Code code = read_expression();
        if (take_mark("= +=")) {
            return {Shape::assign, "", {std::move(code), read_expression()}};
        }
        return take_mark(":") ? Code{Shape::keyword, code.text, {read_expression()}} : code;
    }

    // A call may leave out its brackets: `exclude "**/Slow*"`.
    Code read_statement() {
        Code first = read_argument();
        if (first.shape == Shape::call && first[0].is_name("ext")) {
            return first[1][1];  // Gradle's extra properties are variables of the whole file.
        }
        if (first.shape == Shape::assign && first[0].text.starts_with("ext.")) {
            first.parts[0].text.erase(0, std::string_view("ext.").size());
        }
        if (first.shape != Shape::name || token_.shape == Shape::operation) {
            return first;
        }
        Code call{Shape::call, "", {first}};
        do {
            call.parts.push_back(read_argument());
        } while (take_mark(","));
        if (is_listed(first.text, "def final var int long") && call[1].shape == Shape::assign) {
            return {Shape::declare, "", call[1].parts};
        }
        if (first.text == "task" && call[1].shape == Shape::call) {
            return {Shape::call,
                    "",
                    {{Shape::name, "tasks.register"}, call[1][0], call[1].parts.back()}};
        }
        return call;
    }

    std::string_view rest_;
    int line_ = 1;
    int nesting_ = 0;
    Code token_;
};

}  // namespace

Code lower_groovy(std::string_view text) {
    return GroovyReader(text).read_until("", {Shape::sequence});
}

}  // namespace specgate::inline loosening
