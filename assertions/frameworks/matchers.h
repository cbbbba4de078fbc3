// The table of matchers: what each demands of its subject, in whichever framework.
#pragma once

#include <string_view>

#include "assertions/frameworks/language.h"
#include "assertions/frameworks/phrases.h"
#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// One use of a matcher.
struct Check {
    const Language& language;
    std::string_view name;  // As it is spelt.
    Term subject;
    Terms arguments;
};

struct Matcher {
    std::string_view keys;  // With spaces between them; see phrases.h.
    size_t arity;           // The arguments that it needs, beside the subject.
    Term (*condition)(const Check& check, std::string_view symbol);
    std::string_view symbol;
};

// Null for a key that the table lacks.
const Matcher* find_matcher(std::string_view key);

// What a use of any matcher demands, known or not, with its negation.
Term condition_of(const Phrase& phrase, const Check& check);

}  // namespace specgate::inline assertions::reading
