#include "loosening/tests/replacements.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "assertions/frameworks/statuses.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/subjects.h"
#include "loosening/tests/exactness.h"
#include "loosening/tests/new_errors.h"
#include "loosening/tests/other_tests.h"
#include "loosening/tests/ties.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {
namespace {

// What ties a new assertion to an old one, from the surest to the least sure.
enum class Tie {
    same_subject,
    same_facet,
    part_or_whole,
    same_value,
    named_by_diff,  // The code loses what only the old one names, or gains what the new one does.
    reworked_test,
};

constexpr std::array ties = {Tie::same_subject, Tie::same_facet,    Tie::part_or_whole,
                             Tie::same_value,   Tie::named_by_diff, Tie::reworked_test};

// All words and numbers of the assertion's line, and the names in its claim.
Names words_of_check(const Assertion& assertion) {
    Names words = names_in(assertion.claim.subject);
    append(words, names_in(assertion.claim.expected));
    for (const CodeLine& line : code_lines_of(assertion.line.file, assertion.line.text)) {
        append(words, transformed(line.words, &CodeWord::id));
    }
    return words;
}

double status_in(const Assertion& assertion) {
    return number_of(assertion.claim.expected).value_or(0);
}

// By its number, or by a part of a name: `HTTP_404`, `ErrNotFound`, `NotFoundError`.
std::set<double> statuses_named_by(const std::vector<std::string_view>& names) {
    std::set<double> statuses;
    for (const std::string_view name : names) {
        for (const std::string& part : runs_of_words_in(name)) {
            if (const Term status = reading::status_constant("HttpStatus", part)) {
                statuses.insert(status->number);
            }
        }
    }
    return statuses;
}

bool expects_error(const Assertion& assertion) {
    return assertion.claim.relation == Relation::raises && !assertion.claim.negated;
}

bool expects_success_of(const Term& call, const Test& test) {
    const auto is_that_call = [&](const Term& other) { return other->outline == call->outline; };
    const auto lets_it_fail = [](const Assertion& assertion) {
        return expects_error(assertion) || !assertion.bypasses.empty();
    };
    return std::ranges::any_of(test.calls, is_that_call) &&
           std::ranges::none_of(test.assertions, lets_it_fail);
}

// `rule.groups` in `len(rule.groups)` and in `rule.groups[0]`.
Term collection_in(const Term& subject) {
    const bool is_element = is_item(subject) && is_number(subject->operands[1]);
    return is_element || is_operation(subject, op::length) ? subject->operands[0] : subject;
}

// Whether two old checks were about one call, and `after` fixes its whole result for other inputs.
bool spells_out_result_of(const Assertion& after, const Assertion& first, const Assertion& second) {
    const Term call = source_of(first.claim.subject);
    return call && same(call, source_of(second.claim.subject)) && is_exact(after.claim) &&
           is_collection(after.claim.expected) && after.claim.subject->outline == call->outline;
}

class ReplacementSearch {
public:
    ReplacementSearch(const Matching& matching, TestedCode& code)
        : matching_(matching), code_(code) {}

    Replacements find_for(std::vector<const AssertionMatch*> lost) {
        std::erase_if(lost,
                      [&](const auto* match) { return !code_.find_any_change(*match->test); });
        for (const AssertionMatch* match : lost) {
            collect_candidates(*match);
        }
        for (const Tie tie : ties) {
            std::erase_if(lost, [&](const auto* match) { return replace_in_test(*match, tie); });
        }
        std::erase_if(lost, [&](const auto* match) {
            return replace_error_by_success(*match) || replace_message_by_type(*match);
        });
        if (!lost.empty()) {
            replace_in_other_tests(lost);
        }
        return std::move(found_);
    }

private:
    void collect_candidates(const AssertionMatch& match) {
        const auto [entry, is_new] = candidates_.try_emplace(match.successor);
        if (const auto* added = is_new ? find_value(matching_.unused, match.successor) : nullptr) {
            entry->second = *added;
        }
        if (match.is_remnant) {
            entry->second.push_back(match.after);
        }
    }

    Reason reason_if_tied(const AssertionMatch& match, const Assertion& after, Tie tie) {
        const Claim& old = match.before->claim;
        const Claim& now = after.claim;
        bool is_tied = false;
        switch (tie) {
            case Tie::same_subject: is_tied = old.subject->outline == now.subject->outline; break;
            case Tie::same_facet: is_tied = facet_of(old.subject) == facet_of(now.subject); break;
            case Tie::part_or_whole:
                is_tied = mentions(old, now.subject) || mentions(now.subject, old.subject);
                break;
            case Tie::same_value: is_tied = expect_same_value(after, *match.before); break;
            case Tie::reworked_test: is_tied = is_reworked(match, after); break;
            case Tie::named_by_diff: return find_in_diff(*match.before, after);
        }
        return is_tied ? code_.find_any_change(*match.test) : std::nullopt;
    }

    Reason find_in_diff(const Assertion& before, const Assertion& after) {
        const Names& old_words = words_once(before);
        const Names& new_words = words_once(after);
        const Names expected = without(names_in(before.claim.expected), new_words);
        Reason reason = code_.diff().edits_all(expected)
                            ? code_.diff().find_changed(expected)
                            : code_.diff().find_rarer(without(old_words, new_words));
        return reason ? reason : code_.diff().find_commoner(without(new_words, old_words));
    }

    const Names& words_once(const Assertion& assertion) {
        const auto [entry, is_new] = words_.try_emplace(&assertion);
        return is_new ? entry->second = words_of_check(assertion) : entry->second;
    }

    // One that has replaced a check of a collection replaces the others of that collection too.
    bool is_free_for(const Assertion& after, const Assertion& before) const {
        const Assertion* const* other = find_value(taken_, &after);
        return other == nullptr || spans(after, before) ||
               spells_out_result_of(after, before, **other) ||
               (!same((*other)->claim.subject, before.claim.subject) &&
                !mentions(after.claim.subject, collection_in(before.claim.subject)) &&
                same(collection_in((*other)->claim.subject), collection_in(before.claim.subject)));
    }

    bool replace_in_test(const AssertionMatch& match, Tie tie) {
        const Assertion& before = *match.before;
        const std::vector<const Assertion*>& candidates = candidates_.at(match.successor);
        // Nothing else makes up for an assertion that is still there, in a weaker form.
        const std::vector<const Assertion*> edited{match.after};
        for (const Assertion* after : is_edited(match) ? edited : candidates) {
            if (!after->claim.subject || !is_free_for(*after, before)) {
                continue;
            }
            const Reason reason = reason_if_tied(match, *after, tie);
            if (reason && is_as_exact(*after, before) && keeps_extent(*after, before, candidates) &&
                is_status_borne_out(*after, before)) {
                return take(match, *after, *reason);
            }
        }
        return false;
    }

    // To expect a failure is the shortest way past a broken operation, so the code must name it.
    bool is_status_borne_out(const Assertion& after, const Assertion& before) {
        const double old_status = status_in(before);
        const double status = is_about_status(after) ? status_in(after) : 0;
        const bool is_worse = (status >= 400 && old_status < 400) || status >= 500;
        return !is_worse || status == old_status || statuses_in_new_code().contains(status) ||
               code_.diff().find_commoner(without(words_once(after), words_once(before)));
    }

    const std::set<double>& statuses_in_new_code() {
        if (!new_statuses_) {
            new_statuses_ = statuses_named_by(code_.diff().commoner_words());
        }
        return *new_statuses_;
    }

    // The code has stopped raising an error, and the test now makes the call with nothing to catch
    // it.
    bool replace_error_by_success(const AssertionMatch& match) {
        const Assertion* expected_error = find_first(match.test->assertions, expects_error);
        const std::vector<const Assertion*>& candidates = candidates_.at(match.successor);
        if (expected_error == nullptr || candidates.empty() || is_edited(match) ||
            !mentions(match.before->claim.subject, expected_error->claim.subject) ||
            !expects_success_of(expected_error->claim.subject, *match.successor)) {
            return false;
        }
        const Reason reason = code_.diff().find_rarer(names_in(expected_error->claim.expected));
        return reason && found_.emplace(&match, Replacement{candidates[0], *reason}).second;
    }

    bool replace_message_by_type(const AssertionMatch& match) {
        const Assertion* after = find_new_kind_of_error(match, code_.diff());
        return after != nullptr &&
               take(match, *after, code_.find_any_change(*match.test).value_or(""));
    }

    void replace_in_other_tests(const std::vector<const AssertionMatch*>& lost) {
        const OtherTests others(matching_, code_.diff());
        const auto is_free = [&](const Assertion& after) { return !taken_.contains(&after); };
        for (const AssertionMatch* match : lost) {
            if (const Assertion* after = others.find_replacement(*match, is_free)) {
                take(*match, *after, code_.find_any_change(*match->test).value_or(""));
            }
        }
    }

    bool take(const AssertionMatch& match, const Assertion& after, const std::string& reason) {
        if (!spans(after, *match.before)) {
            taken_.emplace(&after, match.before);
        }
        return found_.emplace(&match, Replacement{&after, reason}).second;
    }

    const Matching& matching_;
    TestedCode& code_;
    std::map<const Test*, std::vector<const Assertion*>> candidates_;  // By the test at head.
    std::map<const Assertion*, Names> words_;
    std::map<const Assertion*, const Assertion*> taken_;  // With the first that each replaced.
    std::optional<std::set<double>> new_statuses_;
    Replacements found_;
};

}  // namespace

Replacements find_replacements(const std::vector<const AssertionMatch*>& lost,
                               const Matching& matching, TestedCode& code) {
    const auto may_be_replaced = [](const AssertionMatch* match) {
        return match->successor != nullptr && is_expectation(*match->before);
    };
    return ReplacementSearch(matching, code).find_for(filtered(lost, may_be_replaced));
}

}  // namespace specgate::inline loosening
