// References, and the keywords that apply further schemas to the same value.
#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/schemas/evaluation.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

// Explaining a failure inside alternatives walks each of them, which deep nesting would multiply.
constexpr size_t max_explained_branches = 100'000;

// How far a value is from a branch. An earlier member weighs more than all later ones.
struct Distance {
    bool has_wrong_type = false;
    bool has_wrong_tag = false;  // A constant, in the value or in a direct property.
    size_t mismatches = 0;

    bool operator<(const Distance& other) const {
        return std::tie(has_wrong_type, has_wrong_tag, mismatches) <
               std::tie(other.has_wrong_type, other.has_wrong_tag, other.mismatches);
    }
};

// For the value at `pointer`, from the branch that gave these mismatches.
Distance distance(const std::vector<Mismatch>& mismatches, const std::string& pointer) {
    Distance found{.mismatches = mismatches.size()};
    for (const Mismatch& mismatch : mismatches) {
        const auto depth = std::ranges::count(mismatch.pointer.substr(pointer.size()), '/');
        const bool is_constant = mismatch.keyword == "const" || mismatch.keyword == "enum";
        found.has_wrong_type = found.has_wrong_type || (depth == 0 && mismatch.keyword == "type");
        found.has_wrong_tag = found.has_wrong_tag || (depth <= 1 && is_constant);
    }
    return found;
}

}  // namespace

void Evaluation::apply(Visit& visit, const Schema* schema) {
    if (schema != nullptr && !is_settled(visit)) {
        visit.valid = check(*schema, visit.value, visit.evaluated) && visit.valid;
    }
}

const Schema* Evaluation::reference_of(const Schema& schema) const {
    if (!schema.dynamic_anchor.empty()) {
        const SchemasByName* bound = rules_.dynamic_anchors;
        if (bound != nullptr && bound->contains(schema.dynamic_anchor)) {
            return bound->at(schema.dynamic_anchor);
        }
        for (const Visit* outer : active_) {
            const SchemasByName* anchors = outer->schema.resource_anchors;
            if (anchors != nullptr && anchors->contains(schema.dynamic_anchor)) {
                return anchors->at(schema.dynamic_anchor);
            }
        }
    }
    return schema.reference;
}

void Evaluation::check_compositions(Visit& visit) {
    const Schema& schema = visit.schema;
    apply(visit, reference_of(schema));
    for (const Schema* part : schema.all_of) {
        apply(visit, part);
    }
    if (!check_discriminator(visit)) {
        check_alternatives(visit, "anyOf", schema.any_of);
        check_alternatives(visit, "oneOf", schema.one_of);
    }
    if (schema.negation != nullptr && trial(*schema.negation, visit.value, nullptr)) {
        fail(visit, "not", [] { return "matches a schema that it must not match"; });
    }
    check_condition(visit);
}

void Evaluation::check_condition(Visit& visit) {
    const Schema& schema = visit.schema;
    if (schema.condition != nullptr) {
        const bool holds = trial(*schema.condition, visit.value, visit.evaluated);
        apply(visit, holds ? schema.then_schema : schema.else_schema);
    }
    for (const auto& [trigger, dependent] : schema.dependent_schemas) {
        if (visit.value.contains(trigger)) {
            apply(visit, dependent);
        }
    }
}

// Returns whether the discriminator has settled which alternative applies.
bool Evaluation::check_discriminator(Visit& visit) {
    if (!visit.schema.discriminator || !visit.value.is_object()) {
        return false;
    }
    const Discriminator& discriminator = *visit.schema.discriminator;
    // An heir that includes its parent has been chosen already.
    const auto is_chosen_heir = [&](const Visit* outer) {
        return outer != &visit && &outer->value == &visit.value &&
               discriminator.targets.contains(&outer->schema);
    };
    if (std::ranges::any_of(active_, is_chosen_heir)) {
        return true;
    }

    const std::string& property = discriminator.property;
    const auto& mapping = discriminator.mapping;
    const Schema* fallback = discriminator.fallback;
    const bool has_alternatives = !visit.schema.one_of.empty() || !visit.schema.any_of.empty();
    const auto tag = visit.value.find(property);
    const auto chosen = tag == visit.value.end() ? mapping.end() : mapping.find(plain_text(*tag));
    if (chosen != mapping.end() || fallback != nullptr) {
        apply(visit, chosen != mapping.end() ? chosen->second : fallback);
        return true;
    }
    if (has_alternatives && tag == visit.value.end()) {
        fail_at(visit, {property}, "discriminator", "is missing, and tells which schema applies");
        return true;
    }
    // Without a written mapping, many specs tag each branch with a constant instead of its name.
    if (has_alternatives && discriminator.has_written_mapping) {
        fail_at(visit, {property}, "discriminator",
                fmt::format("is {}, which the mapping does not name", describe_value(*tag)));
        return true;
    }
    return false;
}

void Evaluation::check_alternatives(Visit& visit, std::string_view keyword,
                                    const std::vector<const Schema*>& branches) {
    if (branches.empty() || is_settled(visit)) {
        return;
    }
    const bool is_exclusive = keyword == "oneOf";
    size_t matches = 0;
    for (const Schema* branch : branches) {
        matches += trial(*branch, visit.value, visit.evaluated) ? 1 : 0;
        if (matches > 0 && !is_exclusive && visit.evaluated == nullptr) {
            return;
        }
    }
    if (matches == 0) {
        explain_alternatives(visit, keyword, branches);
    } else if (matches > 1 && is_exclusive) {
        fail(visit, keyword,
             [&] { return fmt::format("matches {} alternatives, expected exactly one", matches); });
    }
}

// "No alternative matches" alone would give two faults inside a nullable object the same name.
void Evaluation::explain_alternatives(Visit& visit, std::string_view keyword,
                                      const std::vector<const Schema*>& branches) {
    visit.valid = false;
    if (mismatches_ == nullptr) {
        return;
    }
    const std::string here = pointer();
    explained_branches_ += branches.size();
    const bool is_affordable = explained_branches_ <= max_explained_branches;
    std::vector<std::vector<Mismatch>> reasons(is_affordable ? branches.size() : 0);
    auto* const reported = mismatches_;
    for (size_t index = 0; index < reasons.size(); ++index) {
        mismatches_ = &reasons[index];
        check(*branches[index], visit.value, visit.evaluated);
    }
    mismatches_ = reported;

    const auto nearest = std::ranges::min_element(
        reasons, std::less{},
        [&](const std::vector<Mismatch>& reason) { return distance(reason, here); });
    if (nearest == reasons.end() || distance(*nearest, here).has_wrong_type) {
        report(visit.schema, keyword,
               fmt::format("is {}, which matches none of {}", describe_value(visit.value),
                           count_of(branches.size(), "alternative")));
        return;
    }
    for (Mismatch& mismatch : *nearest) {
        add(std::move(mismatch));
    }
}

}  // namespace specgate::inline specs
