#include "assertions/interpreter/repair.h"

#include <algorithm>
#include <set>
#include <utility>

#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t most_trials = 12;
constexpr size_t most_bytes_in_trials = 2'000'000;

using SourceLines = std::vector<std::string>;

struct Damage {
    int lines = 0;              // In large errors.
    std::vector<int> suspects;  // The lines that may have caused them, the likeliest first.
};

Damage damage_in(const SourceLines& lines, const Grammar& grammar) {
    const std::string source = join(lines, "\n");
    const Lowering lowering(grammar, source);
    const std::vector<Node>& errors = lowering.syntax().errors;  // Inner ones come first.
    Damage damage;
    for (const Node& error : errors) {
        if (error.last_line - error.line < longest_small_error) {
            continue;
        }
        damage.lines += error.last_line - error.line + 1;
        for (const Node& inner : errors) {
            if (inner.line >= error.line && inner.last_line <= error.last_line) {
                damage.suspects.insert(damage.suspects.end(), {inner.line, inner.last_line});
            }
        }
    }
    return damage;
}

// To take out any other line would break the code around it.
bool closes_its_brackets(std::string_view line) {
    return !trim(line).empty() && std::ranges::count(line, '(') == std::ranges::count(line, ')') &&
           std::ranges::count(line, '{') == std::ranges::count(line, '}');
}

}  // namespace

Repair repair(std::string_view source, const Grammar& grammar, const Language& language) {
    SourceLines lines = split(source, '\n');
    if (language.mend_line != nullptr) {
        std::ranges::transform(lines, lines.begin(), language.mend_line);
    }
    Repair result;
    Damage damage = damage_in(lines, grammar);
    std::set<int> tried;
    const auto is_worth_trying = [&](int number) {
        return number <= std::ssize(lines) && !tried.contains(number) &&
               closes_its_brackets(lines[number - 1]);
    };
    while (tried.size() < most_trials && tried.size() * source.size() < most_bytes_in_trials) {
        const auto suspect = std::ranges::find_if(damage.suspects, is_worth_trying);
        if (suspect == damage.suspects.end()) {
            break;
        }
        const int number = *suspect;
        tried.insert(number);
        std::string taken_out = std::exchange(lines[number - 1], "");
        if (Damage rest = damage_in(lines, grammar); rest.lines < damage.lines) {
            damage = std::move(rest);
            result.blanked_lines.push_back(number);
        } else {
            lines[number - 1] = std::move(taken_out);
        }
    }
    result.source = join(lines, "\n");
    return result;
}

}  // namespace specgate::inline assertions::reading
