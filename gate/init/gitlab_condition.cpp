// A recursive descent over `||`, `&&`, brackets and comparisons, in that order of precedence.
#include "gate/init/gitlab_condition.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "specs/schemas/pattern.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

using Operand = std::optional<std::string>;  // Nothing for `null`, and for an unset variable.

// `pattern` is written as "/^main$/" or "/^main$/i".
bool matches_slashed(const Operand& text, const Operand& pattern) {
    const std::string written = pattern.value_or("");
    const size_t end = written.rfind('/');
    if (!written.starts_with('/') || end == 0) {
        return false;
    }
    const std::string flags = written.ends_with('i') ? "(?i)" : "";
    return Pattern(flags + written.substr(1, end - 1)).matches(text.value_or(""));
}

class ConditionReader {
public:
    ConditionReader(std::string_view text, const PipelineVariables& variables)
        : rest_(text), variables_(variables) {}

    bool read_all() {
        const bool holds = read_any();
        if (!trim(rest_).empty()) {
            refuse();
        }
        return holds;
    }

private:
    [[noreturn]] void refuse() const {
        throw Error("a condition cannot be read at: " + std::string(rest_));
    }

    bool take(std::string_view sign) {
        rest_ = trim(rest_);
        const bool is_there = rest_.starts_with(sign);
        rest_.remove_prefix(is_there ? sign.size() : 0);
        return is_there;
    }

    std::string take_first(size_t count) {
        std::string taken(rest_.substr(0, count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string take_until(char closer) {
        size_t end = 0;
        while (end < rest_.size() && rest_[end] != closer) {
            end += closer == '/' && rest_[end] == '\\' ? 2 : 1;
        }
        if (end >= rest_.size()) {
            refuse();
        }
        return take_first(end + 1).substr(0, end);
    }

    bool read_any() {
        bool holds = read_every();
        while (take("||")) {
            holds = read_every() || holds;
        }
        return holds;
    }

    bool read_every() {
        bool holds = read_comparison();
        while (take("&&")) {
            holds = read_comparison() && holds;
        }
        return holds;
    }

    bool read_comparison() {
        if (take("(")) {
            const bool holds = read_any();
            if (!take(")")) {
                refuse();
            }
            return holds;
        }
        const Operand left = read_operand();
        if (take("==")) {
            return left == read_operand();
        }
        if (take("!=")) {
            return left != read_operand();
        }
        if (take("=~")) {
            return matches_slashed(left, read_operand());
        }
        return take("!~") ? !matches_slashed(left, read_operand()) : !left.value_or("").empty();
    }

    Operand read_operand() {
        if (take("$")) {
            const auto found = variables_.find(take_first(rest_.find_first_of(" \t\n=!&|)")));
            return found == variables_.end() ? Operand() : found->second;
        }
        if (take("\"")) {
            return take_until('"');
        }
        if (take("'")) {
            return take_until('\'');
        }
        if (take("/")) {
            const std::string pattern = "/" + take_until('/') + "/";
            return pattern + take_first(rest_.find_first_not_of("ismU"));
        }
        if (!take("null")) {
            refuse();
        }
        return std::nullopt;
    }

    std::string_view rest_;
    const PipelineVariables& variables_;
};

}  // namespace

bool gitlab_condition_holds(const std::string& condition, const PipelineVariables& variables) {
    constexpr int max_brackets = 200;
    if (std::ranges::count(condition, '(') > max_brackets) {
        throw Error("a condition has too many brackets");
    }
    return ConditionReader(condition, variables).read_all();
}

}  // namespace specgate::inline gate::setup
