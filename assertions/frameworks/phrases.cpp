#include "assertions/frameworks/phrases.h"

#include "assertions/model/words.h"
#include "support/words.h"

namespace specgate::inline assertions::reading {

Phrase phrase_of(std::string_view name) {
    constexpr std::string_view links =
        "assert assertions expect require check verify debug to should must be been is are have "
        "has does "
        "do a an and that which at deep but";
    constexpr std::string_view negations = "not no never refute wont";
    Phrase phrase;
    for (const std::string& word : split_words(name)) {
        if (phrase.first_word.empty()) {
            phrase.first_word = word;
        }
        if (phrase.key.empty() && is_listed(word, negations)) {
            phrase.is_negated = !phrase.is_negated;
        } else if (phrase.key.empty() && is_listed(word, links)) {
            phrase.last_link = word;
        } else {
            phrase.key += word;
        }
    }
    if (phrase.key.ends_with("async")) {
        phrase.key.resize(phrase.key.size() - std::string_view("async").size());
    }
    return phrase;
}

}  // namespace specgate::inline assertions::reading
