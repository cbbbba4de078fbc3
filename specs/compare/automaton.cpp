#include "specs/compare/automaton.h"

#include <algorithm>
#include <map>

#include "specs/samples/pattern_tree.h"
#include "specs/schemas/pattern.h"

namespace specgate::inline specs {
namespace {

constexpr size_t max_states = 4'000;

// The pattern with each escape and each class blanked out, so that only its structure is left.
std::string structure_of(const std::string& pattern) {
    std::string structure;
    bool is_in_class = false;
    for (size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] == '\\') {
            structure += "__";
            ++at;
            continue;
        }
        const bool was_in_class = is_in_class;
        is_in_class = was_in_class ? pattern[at] != ']' : pattern[at] == '[';
        structure += was_in_class || is_in_class ? '_' : pattern[at];
    }
    return structure;
}

// Its outermost alternatives, each with what may stand before and after a match.
std::optional<std::vector<std::string>> whole_texts_of(const std::string& pattern) {
    const std::string structure = structure_of(pattern) + "|";
    std::vector<std::string> alternatives;
    int depth = 0;
    for (size_t start = 0, at = 0; at < structure.size(); ++at) {
        depth += static_cast<int>(structure[at] == '(') - static_cast<int>(structure[at] == ')');
        if (structure[at] != '|' || depth > 0) {
            continue;
        }
        const size_t first = start + (structure[start] == '^' ? 1 : 0);
        const size_t end = at - (at > first && structure[at - 1] == '$' ? 1 : 0);
        if (structure.find_first_of("^$", first) < end) {
            return std::nullopt;
        }
        alternatives.emplace_back(first == start ? "[^]*" : "")
            .append(pattern, first, end - first)
            .append(end == at ? "[^]*" : "");
        start = at + 1;
    }
    return alternatives;
}

bool is_regular(const std::string& pattern) {
    static const Pattern foreign_letters(R"([^ -~]|(?<!\\)(\\\\)*\\[^dDwWsSnrtf\W_]|\[:)");
    static const Pattern foreign_structure(R"(\(\?[^:]|\(\*|[*+?}]\+|\{(?!\d+(,\d*)?\}))");
    return Pattern(pattern).flaw().empty() && !foreign_letters.matches(pattern) &&
           !foreign_structure.matches(structure_of(pattern));
}

// Writes states in a row, so that each piece ends where the next begins.
class Builder {
public:
    std::optional<Automaton> build(const PatternTerm& term) {
        add(term);
        return is_full() ? std::nullopt : std::optional(Automaton{std::move(states_)});
    }

private:
    bool is_full() const { return states_.size() > max_states; }
    size_t last() const { return states_.size() - 1; }

    // A state of its own keeps a jump that leads here from leading into the piece before.
    size_t step() {
        states_.back().jumps.push_back(states_.size());
        states_.emplace_back();
        return last();
    }

    void add(const PatternTerm& term) {
        for (size_t count = 0; count < term.least && !is_full(); ++count) {
            add_once(term);
        }
        std::vector<size_t> skips;
        for (size_t count = term.least; count < term.most && !is_full(); ++count) {
            skips.push_back(step());
            add_once(term);
            if (term.most == SIZE_MAX) {
                states_.back().jumps.push_back(skips.back());
                break;
            }
        }
        join(skips);
    }

    void add_once(const PatternTerm& term) {
        const size_t start = step();
        if (term.alternatives.empty()) {
            states_[start].letters = letters_of(term.character);
            states_.emplace_back();
            return;
        }
        std::vector<size_t> ends;
        for (const PatternSequence& sequence : term.alternatives) {
            states_[start].jumps.push_back(states_.size());
            states_.emplace_back();
            std::ranges::for_each(sequence, [this](const PatternTerm& part) { add(part); });
            ends.push_back(last());
        }
        join(ends);
    }

    void join(const std::vector<size_t>& origins) {
        const size_t end = step();
        for (const size_t origin : origins) {
            states_[origin].jumps.push_back(end);
        }
    }

    // PCRE2 itself says what a class allows.
    std::bitset<alphabet_size> letters_of(const std::string& source) {
        const auto [entry, is_new] = letters_.try_emplace(source);
        if (is_new) {
            const Pattern one("^" + source + "$");
            for (size_t index = 0; index < alphabet_size; ++index) {
                entry->second[index] = one.matches(letter_at(index));
            }
        }
        return entry->second;
    }

    std::vector<Automaton::State> states_{1};
    std::map<std::string, std::bitset<alphabet_size>> letters_;
};

}  // namespace

// Letters and digits come first, so that the shortest text of a kind is also a plain one.
std::string letter_at(size_t index) {
    static const std::string ascii = [] {
        std::string letters = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_. ";
        for (int code = 0; code < 128; ++code) {
            const auto letter = static_cast<char>((code + '!') % 128);
            letters.append(letters.find(letter) == std::string::npos ? 1 : 0, letter);
        }
        return letters;
    }();
    if (index < ascii.size()) {
        return ascii.substr(index, 1);
    }
    return index == ascii.size() ? "\u00e9" : "\u00a0";
}

std::optional<Automaton> automaton_for(const std::string& pattern) {
    const auto alternatives = is_regular(pattern) ? whole_texts_of(pattern) : std::nullopt;
    if (!alternatives) {
        return std::nullopt;
    }
    PatternTerm whole;
    for (const std::string& alternative : *alternatives) {
        whole.alternatives.push_back({parse_pattern(alternative)});
    }
    return Builder().build(whole);
}

}  // namespace specgate::inline specs
