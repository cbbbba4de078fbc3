// Whether several new assertions uphold an old one together, though none does alone.
#include <algorithm>
#include <map>

#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/lists.h"
#include "loosening/tests/counterparts.h"
#include "loosening/tests/weakening.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr int deepest_branch = 8;

// The conditions under which one assertion does not run.
using Ways = std::vector<Claim>;

bool is_upheld_in_parts(const AssertionMatch& match, const Uses& uses) {
    std::map<Hash, std::vector<Claim>> by_occasion;
    for (const Assertion& after : match.successor->assertions) {
        if (same(after.claim.subject, match.before->claim.subject) && uses.is_fresh(after) &&
            find_new_bypass(match.before->bypasses, after.bypasses) == nullptr &&
            !implies(after.claim, match.before->claim)) {
            by_occasion[after.occasion].push_back(after.claim);
        }
    }
    return std::ranges::any_of(by_occasion, [&](const auto& entry) {
        return upholds({.claim = all_of(entry.second)}, *match.before);
    });
}

// As a member or as an item, whichever way the checks read it.
Term value_under(const Term& key, const Term& object, const std::vector<Claim>& checks) {
    const Term member = make_member(object, key->text);
    const auto reads_it = [&](const Claim& check) { return mentions(check.subject, member); };
    return std::ranges::any_of(checks, reads_it) ? member : fold_item(object, key);
}

// An expected object may gain a key with a wildcard. Whether `checks` still fix its size, and each
// value that `subject == expected` did.
bool is_spelt_out(const Term& subject, const Term& expected, const std::vector<Claim>& checks) {
    const auto is_implied = [&](const Claim& claim) {
        return std::ranges::any_of(checks,
                                   [&](const Claim& check) { return implies(check, claim); });
    };
    if (is_implied({Relation::equal, subject, expected})) {
        return true;
    }
    const auto fixes_size = [&](const Claim& check) {
        return is_exact(check) && (same(check.subject, fold(op::length, {subject})) ||
                                   mentions(subject, check.subject));
    };
    if (!is_collection(expected) || std::ranges::none_of(checks, fixes_size)) {
        return false;
    }
    const Terms& parts = expected->operands;
    if (is_list(expected)) {
        const Term size = make_number(static_cast<double>(parts.size()));
        size_t index = 0;
        return is_implied({Relation::equal, fold(op::length, {subject}), size}) &&
               std::ranges::all_of(parts, [&](const Term& part) {
                   return is_spelt_out(item_at(subject, index++), part, checks);
               });
    }
    return !parts.empty() && std::ranges::all_of(parts, [&](const Term& entry) {
        return is_pair(entry) && is_spelt_out(value_under(entry->operands[0], subject, checks),
                                              entry->operands[1], checks);
    });
}

bool is_upheld_key_by_key(const AssertionMatch& match, const Uses& uses) {
    const Assertion& before = *match.before;
    if (!is_exact(before.claim) || !is_collection(before.claim.expected)) {
        return false;
    }
    const auto parts = filtered(match.successor->assertions, [&](const Assertion& after) {
        return uses.is_fresh(after) && mentions(after.claim.subject, before.claim.subject) &&
               find_new_bypass(before.bypasses, after.bypasses) == nullptr;
    });
    const auto is_new_value = [&](const Assertion& part) {
        return same(part.claim.subject, before.claim.subject) &&
               !holds_operation(part.claim.expected, op::wildcard);
    };
    return std::ranges::none_of(parts, is_new_value) &&
           is_spelt_out(before.claim.subject, before.claim.expected,
                        transformed(parts, &Assertion::claim));
}

// The assertions that may still run once `fact` is known, and what else could stop them.
std::vector<Ways> assuming(const Claim& fact, std::vector<Ways> assertions) {
    const auto holds = [&](const Claim& way) { return implies(fact, way); };
    const auto is_ruled_out = [&](const Claim& way) { return implies(fact, negation_of(way)); };
    std::erase_if(assertions, [&](const Ways& ways) { return std::ranges::any_of(ways, holds); });
    for (Ways& ways : assertions) {
        std::erase_if(ways, is_ruled_out);
    }
    return assertions;
}

bool does_one_always_run(const std::vector<Ways>& assertions, int depth) {
    if (std::ranges::any_of(assertions, &Ways::empty)) {
        return true;
    }
    if (assertions.size() < 2 || depth == deepest_branch) {
        return false;
    }
    const Claim& condition = assertions[0][0];
    return does_one_always_run(assuming(condition, assertions), depth + 1) &&
           does_one_always_run(assuming(negation_of(condition), assertions), depth + 1);
}

// Ignores bypasses. A request may have other inputs, as a branch may exist just to send those.
bool demands_as_much(const Assertion& after, const Assertion& before) {
    const auto has_same_url = [](const Term& first, const Term& second) {
        return same(first->operands[0], second->operands[0]);
    };
    return upholds({.claim = after.claim, .matcher = after.matcher}, before) ||
           (outline_of(after.claim) == outline_of(before.claim) && !before.requests.empty() &&
            std::ranges::equal(after.requests, before.requests, has_same_url));
}

bool is_upheld_in_every_branch(const AssertionMatch& match, const Uses& uses) {
    std::vector<Ways> assertions;
    for (const Assertion& after : match.successor->assertions) {
        if (after.bypasses.empty() || !uses.is_fresh(after) ||
            !demands_as_much(after, *match.before)) {
            continue;
        }
        assertions.push_back(
            transformed(find_new_bypasses(match.before->bypasses, after.bypasses), &Bypass::when));
    }
    return does_one_always_run(assertions, 0);
}

// Names such as `__linux__` are the compiler's own, and may hold wherever the tests run.
bool is_build_option(const Bypass& bypass) {
    return trim(bypass.line.text).starts_with("#if") && is_name(bypass.when.subject) &&
           !bypass.when.subject->text.starts_with('_');
}

// `#ifdef NEW_OPTION` expects another value, and a build without the option runs the old check.
bool is_upheld_in_default_build(const AssertionMatch& match, const Uses& uses) {
    const Assertion& before = *match.before;
    bool has_default = false;
    bool has_variant = false;
    for (const Assertion& after : match.successor->assertions) {
        if (!same(after.claim.subject, before.claim.subject) || !uses.is_fresh(after)) {
            continue;
        }
        const auto ways = find_new_bypasses(before.bypasses, after.bypasses);
        if (ways.size() == 1 && is_build_option(*ways[0]) &&
            ways[0]->when.relation == Relation::truthy) {
            const bool needs_option = ways[0]->when.negated;
            has_default = has_default || (!needs_option && implies(after.claim, before.claim));
            has_variant = has_variant || (needs_option && is_exact(after.claim));
        }
    }
    return has_default && has_variant;
}

}  // namespace

bool Uses::uphold_jointly(const AssertionMatch& match) const {
    return match.successor != nullptr &&
           (is_upheld_in_parts(match, *this) || is_upheld_key_by_key(match, *this) ||
            is_upheld_in_every_branch(match, *this) || is_upheld_in_default_build(match, *this));
}

}  // namespace specgate::inline loosening
