// Cover by the schemas of responses, for assertions on fields or headers and for a snapshot's keys.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/cover/elements.h"
#include "loosening/cover/field_claims.h"
#include "loosening/cover/promise.h"
#include "loosening/finding/operations.h"
#include "loosening/tests/weakening.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// The response that the test expects, or else those of a success.
std::vector<const Response*> responses_for(std::optional<int> status, const Operation& operation) {
    if (const Response* expected = status ? find_response(operation, *status) : nullptr) {
        return {expected};
    }
    return pointers_to(operation.responses, [&](const Response& response) {
        return response.status.starts_with('2') && status.value_or(200) < 300;
    });
}

bool lies_within(ResponsePlace inner, const ResponsePlace& outer) {
    while (inner.steps.size() > 1) {
        inner.steps.pop_back();
        if (is_same_place(inner, outer)) {
            return true;
        }
    }
    return false;
}

std::string last_name_in(const ResponsePlace& place) {
    const auto last = std::find_if(place.steps.rbegin(), place.steps.rend(),
                                   [](const std::string& step) { return step != every_item; });
    return last == place.steps.rend() ? every_item : *last;
}

class FieldComparison {
public:
    explicit FieldComparison(const CoverQuestion& question)
        : match_(question.match), base_(question.base), head_(question.head) {
        if (match_.after != nullptr) {
            kept_ = single_claims_of(match_.after->claim);
            new_bypasses_ = find_new_bypasses(match_.before->bypasses, match_.after->bypasses);
        }
    }

    // Each part that is no longer demanded needs cover of its own.
    Cover cover_loosening() const {
        std::vector<Claim> lost = single_claims_of(match_.before->claim);
        std::erase_if(lost,
                      [&](const Claim& one) { return is_upheld(one) && new_bypasses_.empty(); });
        return cover_of_all(lost, [&](const Claim& before) {
            const std::optional<PromiseChange> change = promise_behind(before);
            return change ? cover_of(before, *change) : Cover();
        });
    }

    std::optional<Cover> cover_new_values() const {
        std::optional<Cover> cover;
        for (const Claim& before : single_claims_of(match_.before->claim)) {
            const std::optional<PromiseChange> change =
                is_upheld(before) ? std::nullopt : promise_behind(before);
            if (change && is_spoken_of(before, *change) && (!cover || cover->covered)) {
                cover = cover_of(before, *change);
            }
        }
        return cover;
    }

private:
    bool is_upheld(const Claim& before) const {
        return std::ranges::any_of(kept_,
                                   [&](const Claim& after) { return keeps_demand(after, before); });
    }

    std::optional<PromiseChange> promise_at(const ResponsePlace& place) const {
        for (const Response* response : responses_for(status_, base_)) {
            if (std::optional<Promise> promise = find_promise_behind(*response, place)) {
                PromiseChange change{name_of(head_), std::move(*promise), {}, head_.position};
                for (const Response* now : responses_for(status_, head_)) {
                    change.head = change.head ? change.head : find_promise(*now, change.base.place);
                    change.owner = now->position;
                }
                return change;
            }
        }
        return std::nullopt;
    }

    // `"open" in body["state"]` is about the state, where that has no such member.
    std::optional<PromiseChange> promise_behind(const Claim& claim) const {
        std::optional<PromiseChange> change = promise_at(place_claimed_by(claim));
        const bool is_about_whole = !change && claim.relation == Relation::contains;
        return is_about_whole ? promise_at(read_of(claim.subject).place) : change;
    }

    std::vector<Claim> kept_at(const ResponsePlace& place) const {
        return filtered(kept_, [&](const Claim& after) {
            return is_same_place(place_claimed_by(after), place) ||
                   is_same_place(read_of(after.subject).place, place);
        });
    }

    // The field has become an object, and the test now expects an exact value in one of its
    // members.
    bool is_followed_into_object(const PromiseChange& change) const {
        if (match_.successor == nullptr || !change.head ||
            any_has_type(schemas_of(change.base), Type::object) ||
            !any_has_type(schemas_of(*change.head), Type::object)) {
            return false;
        }
        return std::ranges::any_of(match_.successor->assertions, [&](const Assertion& after) {
            return find_new_bypass(match_.before->bypasses, after.bypasses) == nullptr &&
                   std::ranges::any_of(single_claims_of(after.claim), [&](const Claim& claim) {
                       const ResponsePlace place = read_of(claim.subject).place;
                       return is_exact(claim) && json_of(claim.expected) &&
                              lies_within(place, change.base.place) && is_in_head(place);
                   });
        });
    }

    Cover cover_of(const Claim& before, const PromiseChange& change) const {
        if (!change.head) {
            return {true,
                    change.operation + " no longer has " + change.base.name,
                    change.owner,
                    "",
                    {{change.operation, last_name_in(change.base.place)}}};
        }
        if (is_followed_into_object(change)) {
            return {true,
                    fmt::format("{} now has an object as {}", change.operation, change.base.name),
                    change.head->position};
        }
        const std::vector<Claim> kept = kept_at(change.base.place);
        if (kept.empty() &&
            (is_dropped(match_) || (match_.after != nullptr && new_bypasses_.empty()))) {
            return cover_dropped_claim(before, change);
        }
        std::vector<Claim> ways{all_of(kept)};
        for (const Bypass* bypass : new_bypasses_) {
            ways.push_back(bypass->type >= Bypass::early_exit ? bypass->when
                                                              : constant_claim(true));
        }
        Cover cover = cover_edited_claim(before, any_of(ways), change);
        // If the test can no longer fail at all, only the field's removal covers it.
        cover.covered = cover.covered && any_of(ways).relation != Relation::always;
        return cover;
    }

    // Whether the spec bears on the new value. Within an enum, it does only if the calls stayed.
    bool is_spoken_of(const Claim& before, const PromiseChange& change) const {
        const std::vector<Claim> kept = kept_at(change.base.place);
        if (kept.empty()) {
            return std::ranges::all_of(
                kept_, [&](const Claim& after) { return is_in_head(place_claimed_by(after)); });
        }
        const bool asks_the_same =
            match_.test->setting == match_.successor->setting &&
            std::ranges::equal(match_.test->calls, match_.successor->calls, same);
        const bool picks_from_list =
            !listed_values_of(change.base).empty() && kept[0].expected && kept[0].expected->literal;
        return tells_apart(before, kept[0], change) || (picks_from_list && asks_the_same);
    }

    bool is_in_head(const ResponsePlace& place) const {
        return std::ranges::any_of(responses_for(status_, head_), [&](const Response* response) {
            return find_promise_behind(*response, place).has_value();
        });
    }

    const AssertionMatch& match_;
    const Operation& base_;
    const Operation& head_;
    std::optional<int> status_ = expected_status_of(match_);
    std::vector<Claim> kept_;  // What the new assertion demands.
    std::vector<const Bypass*> new_bypasses_;
};

// The names of the fields in all of the operation's responses, at any depth.
std::set<std::string> fields_of(const Operation* operation) {
    if (operation == nullptr) {
        return {};
    }
    Conjunction open;
    for (const Response& response : operation->responses) {
        append(open, transformed(response.contents, &Content::schema));
    }
    std::set<const Schema*> seen;
    std::set<std::string> fields;
    while (!open.empty()) {
        for (const Schema* schema : with_alternatives(std::exchange(open, {}))) {
            if (seen.insert(schema).second) {
                open.push_back(schema->items);
                for (const auto& [name, member] : schema->properties) {
                    fields.insert(name);
                    open.push_back(member);
                }
            }
        }
    }
    return fields;
}

std::vector<OperationPair> operations_named_in(const std::string& source, const ApiChanges& apis) {
    const auto all = filtered(all_operations(apis), &OperationPair::before);
    const std::vector<OperationPair> named = filtered(all, [&](const OperationPair& one) {
        const std::string& path = one.before->path;
        return path.size() > 1 && contains(source, path.substr(0, path.find('{')));
    });
    return named.empty() ? all : named;
}

Cover cover_of_field(const std::string& field, const std::vector<OperationPair>& operations) {
    Cover cover;
    for (const OperationPair& operation : operations) {
        const std::string name = name_of(*operation.before);
        if (fields_of(operation.after).contains(field)) {
            return {false, fmt::format("{} still has the field `{}`", name, field),
                    operation.after->position, fmt::format("removing `{}` from {}", field, name)};
        }
        if (fields_of(operation.before).contains(field)) {
            cover = {true, fmt::format("{} no longer has the field `{}`", name, field),
                     operation.before->position, "", std::move(cover.removals)};
            cover.removals.push_back({name, plain_name(field)});
        }
    }
    return cover;
}

}  // namespace

Cover cover_fields(const CoverQuestion& question) {
    return FieldComparison(question).cover_loosening();
}

std::optional<Cover> cover_new_value(const CoverQuestion& question) {
    return FieldComparison(question).cover_new_values();
}

Cover cover_lost_fields(const std::vector<std::string>& names, const std::string& test_source,
                        const ApiChanges& apis) {
    const std::vector<OperationPair> operations = operations_named_in(test_source, apis);
    return cover_of_all(names,
                        [&](const std::string& name) { return cover_of_field(name, operations); });
}

}  // namespace specgate::inline loosening
