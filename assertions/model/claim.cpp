#include "assertions/model/claim.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "assertions/model/lists.h"

namespace specgate::inline assertions {
namespace {

Claim compound(Relation relation, const std::vector<Claim>& parts) {
    const Relation neutral = relation == Relation::all_of ? Relation::always : Relation::never;
    const Relation decisive = relation == Relation::all_of ? Relation::never : Relation::always;
    Claim claim{.relation = relation};
    for (const Claim& part : parts) {
        if (part.relation == decisive) {
            return part;
        }
        if (part.relation == relation) {
            append(claim.parts, part.parts);
        } else if (part.relation != neutral) {
            claim.parts.push_back(part);
        }
    }
    if (claim.parts.size() <= 1) {
        return claim.parts.empty() ? Claim{.relation = neutral} : claim.parts[0];
    }
    claim.subject = claim.parts[0].subject;
    return claim;
}

Hash digest_by(const Claim& claim, Hash TermNode::*aspect) {
    Hash digest = combine(static_cast<Hash>(claim.relation), claim.negated ? 1 : 0);
    if (is_compound(claim)) {
        Hash in_any_order = 0;
        for (const Claim& part : claim.parts) {
            in_any_order += digest_by(part, aspect);
        }
        return combine(digest, in_any_order);
    }
    for (const Term& term : {claim.subject, claim.expected}) {
        digest = combine(digest, term ? (*term).*aspect : 0);
    }
    return combine(digest, std::bit_cast<Hash>(claim.tolerance));
}

}  // namespace

Claim constant_claim(bool holds) {
    return {.relation = holds ? Relation::always : Relation::never};
}

Claim all_of(const std::vector<Claim>& parts) {
    return compound(Relation::all_of, parts);
}

Claim any_of(const std::vector<Claim>& parts) {
    return compound(Relation::any_of, parts);
}

Claim negation_of(const Claim& claim) {
    if (claim.relation == Relation::always || claim.relation == Relation::never) {
        return constant_claim(claim.relation == Relation::never);
    }
    if (!is_compound(claim)) {
        Claim negation = claim;
        negation.negated = !claim.negated;
        return negation;
    }
    const std::vector<Claim> parts = transformed(claim.parts, negation_of);
    return claim.relation == Relation::all_of ? any_of(parts) : all_of(parts);
}

Claim mirror_of(const Claim& claim) {
    Claim mirror = claim;
    if (is_bound(claim)) {
        mirror.relation = claim.relation == Relation::below ? Relation::at_most : Relation::below;
        mirror.negated = !claim.negated;
    } else if (claim.relation != Relation::equal && claim.relation != Relation::near) {
        return mirror;
    }
    std::swap(mirror.subject, mirror.expected);
    return mirror;
}

Claim with_subject(Claim claim, const Term& subject, const Term& replacement) {
    for (Claim& part : claim.parts) {
        part = with_subject(part, subject, replacement);
    }
    if (same(claim.subject, subject)) {
        claim.subject = replacement;
    }
    return claim;
}

bool is_compound(const Claim& claim) {
    return !claim.parts.empty();
}

bool is_exact(const Claim& claim) {
    return claim.relation == Relation::equal && !claim.negated;
}

bool is_bound(const Claim& claim) {
    return claim.relation == Relation::below || claim.relation == Relation::at_most;
}

bool is_search(const Claim& claim) {
    return claim.relation == Relation::contains || claim.relation == Relation::starts_with ||
           claim.relation == Relation::ends_with || claim.relation == Relation::matches;
}

bool has_one_subject(const Claim& claim) {
    return std::ranges::all_of(claim.parts, [&](const Claim& part) {
        return same(part.subject, claim.subject) && has_one_subject(part);
    });
}

bool mentions(const Claim& claim, const Term& part) {
    const auto mentions_part = [&](const Claim& inner) { return mentions(inner, part); };
    return mentions(claim.subject, part) || mentions(claim.expected, part) ||
           std::ranges::any_of(claim.parts, mentions_part);
}

Hash identity_of(const Claim& claim) {
    return digest_by(claim, &TermNode::identity);
}

Hash outline_of(const Claim& claim) {
    return digest_by(claim, &TermNode::outline);
}

}  // namespace specgate::inline assertions
