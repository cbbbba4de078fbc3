#include "specs/compare/pattern_inclusion.h"

#include <deque>
#include <set>

#include "specs/compare/automaton.h"

namespace specgate::inline specs {
namespace {

constexpr size_t max_visits = 5'000;

using States = std::set<size_t>;

States with_jumps(const Automaton& automaton, std::vector<size_t> reached) {
    States states;
    while (!reached.empty()) {
        const size_t state = reached.back();
        reached.pop_back();
        if (states.insert(state).second) {
            const std::vector<size_t>& jumps = automaton.states[state].jumps;
            reached.insert(reached.end(), jumps.begin(), jumps.end());
        }
    }
    return states;
}

States after(const Automaton& automaton, const States& states, size_t letter) {
    std::vector<size_t> reached;
    for (const size_t state : states) {
        if (automaton.states[state].letters[letter]) {
            reached.push_back(state + 1);
        }
    }
    return with_jumps(automaton, std::move(reached));
}

bool accepts(const Automaton& automaton, const States& states) {
    return states.contains(automaton.states.size() - 1);
}

// One of each group of letters that neither automaton tells apart.
std::vector<size_t> distinct_letters(const Automaton& first, const Automaton& second) {
    std::set<std::vector<bool>> seen;
    std::vector<size_t> letters;
    for (size_t letter = 0; letter < alphabet_size; ++letter) {
        std::vector<bool> uses;
        for (const Automaton* automaton : {&first, &second}) {
            for (const Automaton::State& state : automaton->states) {
                uses.push_back(state.letters[letter]);
            }
        }
        if (seen.insert(uses).second) {
            letters.push_back(letter);
        }
    }
    return letters;
}

// Of the texts that the inner automaton accepts: one that the outer refuses, or one that it
// accepts.
enum class Sought { outsider, shared };

struct Finding {
    std::optional<std::string> text;
    bool is_ruled_out = false;
};

// Reads all texts into both at once, the shortest first.
Finding search(const Automaton& inner, const Automaton& outer, Sought sought) {
    using Progress = std::pair<States, States>;
    const std::vector<size_t> letters = distinct_letters(inner, outer);
    std::deque<std::pair<Progress, std::string>> queue{
        {{with_jumps(inner, {0}), with_jumps(outer, {0})}, ""}};
    std::set<Progress> seen{queue.front().first};
    for (; !queue.empty() && seen.size() < max_visits; queue.pop_front()) {
        const auto& [progress, text] = queue.front();
        if (accepts(inner, progress.first) &&
            accepts(outer, progress.second) == (sought == Sought::shared)) {
            return {.text = text};
        }
        for (const size_t letter : letters) {
            Progress next(after(inner, progress.first, letter),
                          after(outer, progress.second, letter));
            if (!next.first.empty() && seen.insert(next).second) {
                queue.emplace_back(std::move(next), text + letter_at(letter));
            }
        }
    }
    return {.is_ruled_out = queue.empty()};
}

Finding search(const std::string& inner, const std::string& outer, Sought sought) {
    const std::optional<Automaton> first = automaton_for(inner);
    const std::optional<Automaton> second = automaton_for(outer);
    return first && second ? search(*first, *second, sought) : Finding();
}

}  // namespace

PatternVerdict compare_patterns(const std::string& inner, const std::string& outer) {
    if (inner == outer) {
        return {.is_included = true};
    }
    const Finding outsider = search(inner, outer, Sought::outsider);
    return {outsider.is_ruled_out, outsider.text};
}

bool are_disjoint(const std::string& first, const std::string& second) {
    return search(first, second, Sought::shared).is_ruled_out;
}

}  // namespace specgate::inline specs
