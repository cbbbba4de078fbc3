#include "gate/verdict/changed_failure.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <set>

#include "runner/records/volatile_text.h"
#include "runner/reports/failure_signature.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline gate {
namespace {

// Of one attempt: its lines, and the words in them. A line that holds a random value is never seen
// again, and its other words still are.
using Traits = std::multiset<std::string>;
using Attempts = std::vector<Traits>;

bool is_in_word(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80;
}

Traits traits_of(const std::string& text) {
    Traits traits;
    for (const std::string_view line : lines_in(text)) {
        traits.insert(std::string(line) + "\n");
        for (const auto* end = line.begin(); end != line.end();) {
            const auto* start = std::find_if(end, line.end(), is_in_word);
            end = std::find_if_not(start, line.end(), is_in_word);
            traits.emplace(start, end);
        }
    }
    traits.erase("");
    return traits;
}

Traits in_each(const Attempts& attempts) {
    Traits shared = attempts.front();
    for (const Traits& traits : attempts) {
        Traits both;
        std::ranges::set_intersection(shared, traits, std::inserter(both, both.end()));
        shared = std::move(both);
    }
    return shared;
}

// Whether every attempt of one side shows something that no attempt of the other does.
bool stands_out(const Attempts& side, const Attempts& other) {
    Traits seen;
    for (const Traits& traits : other) {
        Traits either;
        std::ranges::set_union(seen, traits, std::inserter(either, either.end()));
        seen = std::move(either);
    }
    return !std::ranges::includes(seen, in_each(side));
}

std::vector<std::string> texts_of(const Result& result) {
    std::vector<std::string> texts;
    texts.reserve(result.signatures.size());
    for (const FailureSignature& signature : result.signatures) {
        texts.push_back(signature.text);
    }
    return texts;
}

Attempts attempts_of(const std::vector<std::string>& texts, const Result& base) {
    // Only where base said just the same twice is a value that looks random known not to be.
    const std::vector<std::string> at_base = texts_of(base);
    const bool is_steady =
        at_base.size() > 1 && std::ranges::count(at_base, at_base[0]) == std::ssize(at_base);
    Attempts attempts;
    for (const std::string& text : texts) {
        attempts.push_back(traits_of(is_steady ? text : mask_likely_random(text)));
    }
    return attempts;
}

// An older record has only the message of the first attempt, so that is what can be compared. It
// has just one for all tests of a name, and does not say whose.
bool has_other_message(const Result& base, const Result& head) {
    if (base.occurrence.count > 0 || head.occurrence.count > 0 || base.violations.empty() ||
        head.violations.empty() || base.violations[0].message.empty()) {
        return false;
    }
    std::vector<std::string> after = texts_of(head);
    after.push_back(steady_text(head.violations[0].message));
    const std::string before = steady_text(base.violations[0].message);
    return stands_out(attempts_of(after, {}), attempts_of({before}, {}));
}

bool has_other_words(const Result& base, const Result& head) {
    const Attempts before = attempts_of(texts_of(base), base);
    const Attempts after = attempts_of(texts_of(head), base);
    // A value that was steady may have become random. What head lacks because it has fewer failures
    // is no change.
    const bool can_lose =
        before.size() > 1 && after.size() > 1 &&
        lines_in(head.signatures[0].text).size() >= lines_in(base.signatures[0].text).size();
    return stands_out(after, before) || (can_lose && stands_out(before, after));
}

using Places = std::vector<std::string> FailureSignature::*;

Attempts places_of(const Result& result, Places places) {
    Attempts attempts;
    for (const FailureSignature& signature : result.signatures) {
        attempts.emplace_back((signature.*places).begin(), (signature.*places).end());
    }
    return attempts;
}

// A place that is only added, as when a check moves into a helper, is no other place.
bool differ_in(Places places, const Result& base, const Result& head) {
    const Attempts before = places_of(base, places);
    const Attempts after = places_of(head, places);
    return stands_out(after, before) && stands_out(before, after);
}

bool knows_assertions(const Result& result) {
    return !result.signatures.empty() && !result.signatures[0].assertions.empty();
}

bool has_other_place(const Result& base, const Result& head) {
    if (knows_assertions(base) && knows_assertions(head)) {
        return !head.has_rewritten_assertion && fails_at_another_assertion(base, head);
    }
    return !head.is_edited && differ_in(&FailureSignature::callers, base, head);
}

}  // namespace

bool fails_at_another_assertion(const Result& base, const Result& head) {
    return knows_assertions(base) && knows_assertions(head) &&
           differ_in(&FailureSignature::assertions, base, head);
}

bool fails_in_another_way(const Result& base, const Result& head) {
    if (!head.is_suite_test || head.status != Status::failed || !has_failed(base)) {
        return false;
    }
    if (base.signatures.empty() || head.signatures.empty()) {
        return has_other_message(base, head);
    }
    return has_other_words(base, head) || has_other_place(base, head);
}

std::string steady_words_of(const Result& result) {
    if (result.signatures.empty()) {
        return result.violations.empty() ? "" : result.violations[0].message;
    }
    const Traits words = in_each(attempts_of(texts_of(result), {}));
    const Traits assertions = in_each(places_of(result, &FailureSignature::assertions));
    return join({words.begin(), words.end()}, " ") +
           join({assertions.begin(), assertions.end()}, "\n");
}

}  // namespace specgate::inline gate
