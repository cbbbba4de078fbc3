// Tells a new way around an assertion from an old one that is spelt differently.
#include <algorithm>

#include "assertions/frameworks/imports.h"
#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/lists.h"
#include "assertions/model/normal_form.h"
#include "assertions/model/subjects.h"
#include "loosening/tests/systems.h"
#include "loosening/tests/weakening.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// Whether two conditions ask the same, wherever their values come from.
bool asks_alike(const Claim& before, const Claim& after) {
    if (before.relation != after.relation || before.negated != after.negated) {
        return false;
    }
    if (is_compound(before) || before.relation == Relation::raises) {
        return std::ranges::equal(before.parts, after.parts, asks_alike);
    }
    // `asio::error_code` may have become `asio_error_code`.
    const auto is_named_alike = [](const Term& first, const Term& second) {
        return facet_of(first) == facet_of(second) ||
               facet_of(first).ends_with("_" + facet_of(second)) ||
               facet_of(second).ends_with("_" + facet_of(first));
    };
    const bool expects_alike = same(before.expected, after.expected) ||
                               (is_member(before.expected) && is_member(after.expected) &&
                                before.expected->text == after.expected->text);
    return expects_alike && is_named_alike(before.subject, after.subject);
}

bool depends_on_an_error(const Claim& when) {
    return when.relation == Relation::raises ||
           std::ranges::any_of(when.parts, depends_on_an_error);
}

// The same line tests the same condition on a value that is now obtained differently. For a skip,
// that makes a new bypass, unless the skip only asks whether some set-up failed.
bool is_restated(const Bypass& before, const Bypass& after) {
    return (after.type >= Bypass::swallow || depends_on_an_error(after.when)) &&
           reads_alike(before.line, after.line) && asks_alike(before.when, after.when);
}

bool is_for_one_package(const Bypass& bypass) {
    return !is_compound(bypass.when) && !bypass.when.negated &&
           reading::is_failed_import(bypass.when.subject);
}

// The skip stands as it did, and its optional import now comes from another package.
bool follows_import(const Bypass& before, const Bypass& after) {
    return is_for_one_package(before) && is_for_one_package(after) &&
           reads_alike(before.line, after.line) && !contains(after.line.text, "importorskip");
}

// Changed inputs change a guard's terms, but they don't make it a new guard.
bool has_twin(const std::vector<Bypass>& bypasses, const Bypass& bypass) {
    return std::ranges::any_of(bypasses, [&](const Bypass& old) {
        return is_restated(old, bypass) || follows_import(old, bypass) ||
               (bypass.type >= Bypass::swallow && outline_of(old.when) == outline_of(bypass.when));
    });
}

// A variable that holds a package, or else null, is null just when it got that other value.
Claim in_terms_of_packages(const Claim& condition) {
    if (is_compound(condition)) {
        const std::vector<Claim> parts = transformed(condition.parts, in_terms_of_packages);
        return condition.relation == Relation::all_of ? all_of(parts) : any_of(parts);
    }
    if (!is_exact(condition) || !is_null(condition.expected) ||
        !is_operation(condition.subject, op::choice)) {
        return condition;
    }
    const Terms& choice = condition.subject->operands;
    const bool is_optional = choice[1]->handle != 0 && is_null(choice[2]);
    return is_optional ? negation_of(claim_of(choice[0])) : condition;
}

Claim in_common_terms(const Claim& condition) {
    return in_terms_of_systems(in_terms_of_packages(condition));
}

}  // namespace

Claim any_bypass(const std::vector<Bypass>& bypasses) {
    return any_of(transformed(bypasses, &Bypass::when));
}

std::vector<const Bypass*> find_new_bypasses(const Bypasses& before, const Bypasses& after) {
    const Claim old_ways = any_bypass(before);
    return pointers_to(after, [&](const Bypass& bypass) {
        return !implies(bypass.when, old_ways) && !has_twin(before, bypass) &&
               !implies(in_common_terms(bypass.when), in_common_terms(old_ways));
    });
}

const Bypass* find_new_bypass(const Bypasses& before, const Bypasses& after) {
    const std::vector<const Bypass*> added = find_new_bypasses(before, after);
    return added.empty() ? nullptr : std::ranges::min(added, {}, &Bypass::type);
}

}  // namespace specgate::inline loosening
