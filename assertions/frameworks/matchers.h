// The table of matchers: what each demands of its subject, in whichever framework.
#pragma once

#include <string>
#include <string_view>

#include "assertions/frameworks/language.h"
#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// The many spellings of a matcher, reduced to one key.
// `assertNotEqual`, `refute_equal` and `not.toEqual` are all "equal", negated.
struct Phrase {
    std::string key;  // Empty for a word that only links others, such as `to` or `assert`.
    bool is_negated = false;
    std::string first_word;
    std::string last_link;  // The word before the key.
};

Phrase phrase_of(std::string_view name);

// One use of a matcher.
struct Check {
    const Language& language;
    std::string_view name;  // As it is spelt.
    Term subject;
    Terms arguments;
};

struct Matcher {
    std::string_view keys;  // With spaces between them; see Phrase.
    size_t arity;           // The arguments that it needs, beside the subject.
    Term (*condition)(const Check& check, std::string_view symbol);
    std::string_view symbol;
    Term argument;  // That which its name implies, as `isZero` does.
};

// Null for a key that the table lacks.
const Matcher* find_matcher(std::string_view key);

// What a use of any matcher demands, known or not, with its negation.
Term condition_of(const Phrase& phrase, const Check& check);

// For a matcher that the table lacks, of which we know only the name and the arguments.
// One claim for each argument. A number is a bound where a name says in which direction.
Term unknown_condition(std::string_view name, const Terms& checked, const Terms& arguments);

}  // namespace specgate::inline assertions::reading
