#include "loosening/production/interface.h"

#include <algorithm>
#include <map>
#include <optional>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"

namespace specgate::inline loosening {
namespace {

using Words = std::map<Hash, const CodeWord*>;

bool has_any(const CodeLine& line, std::string_view keywords) {
    return std::ranges::any_of(line.words, [&](const CodeWord& word) {
        return word.role == CodeWord::plain && is_listed(word.text, keywords);
    });
}

bool starts_function(const CodeLine& line) {
    return has_any(line, "def fn fun func function public private protected internal");
}

// Ruby's `attr_reader :a, :b` defines several.
std::vector<const CodeWord*> members_defined_by(const CodeLine& line) {
    if (line.words[0].text.starts_with("attr_")) {
        return pointers_to(line.words, [](const auto& word) { return word.role == CodeWord::key; });
    }
    const CodeWord* name = starts_function(line) ? name_defined_by(line) : nullptr;
    return name != nullptr ? std::vector{name} : std::vector<const CodeWord*>();
}

struct Members {
    Words open;
    Words hidden;
};

// A keyword on a line of its own holds for the members that follow it.
Members members_of(const FileVersion& version) {
    Members members;
    std::optional<size_t> hidden_from;  // The indent of such a keyword.
    for (const CodeLine& line : version.lines) {
        const bool says_hidden = has_any(line, "private protected");
        if (line.words.size() == 1 && (says_hidden || has_any(line, "public"))) {
            hidden_from = says_hidden ? std::optional(line.indent) : std::nullopt;
        } else if (hidden_from && line.indent < *hidden_from) {
            hidden_from.reset();
        }
        for (const CodeWord* name : members_defined_by(line)) {
            (says_hidden || hidden_from ? members.hidden : members.open).emplace(name->id, name);
        }
    }
    return members;
}

Words parameters_of(const FileVersion& version) {
    Words parameters;
    int open_brackets = 0;
    for (const CodeLine& line : version.lines) {
        if (open_brackets <= 0 && !starts_function(line)) {
            continue;
        }
        open_brackets = std::max(open_brackets, 0) + line.open_brackets;
        for (const CodeWord& word : line.words) {
            const bool is_name = word.role == CodeWord::plain || word.role == CodeWord::key;
            if (is_name && !is_common_word(word)) {
                parameters.emplace(word.id, &word);
            }
        }
    }
    return parameters;
}

std::vector<const CodeWord*> lacking_in(const Words& others, const Words& words) {
    const auto is_lacking = [&](const CodeWord* word) { return !others.contains(word->id); };
    return filtered(transformed(words, &Words::value_type::second), is_lacking);
}

}  // namespace

std::vector<const CodeWord*> find_hidden_members(const FileEdit& edit) {
    const Members now = members_of(edit.after);
    return filtered(lacking_in(now.open, members_of(edit.before).open),
                    [&](const CodeWord* word) { return now.hidden.contains(word->id); });
}

std::vector<const CodeWord*> find_dropped_parameters(const FileEdit& edit) {
    return lacking_in(parameters_of(edit.after), parameters_of(edit.before));
}

}  // namespace specgate::inline loosening
