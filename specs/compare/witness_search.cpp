#include "specs/compare/witness_search.h"

#include <algorithm>

#include "specs/samples/sample.h"
#include "specs/schemas/children.h"

namespace specgate::inline specs {
namespace {

constexpr int max_witness_depth = 4;
constexpr size_t max_pruned_size = 30;

Conjunction joined(Conjunction first, const Conjunction& second) {
    std::ranges::remove_copy(second, std::back_inserter(first), nullptr);
    return first;
}

Conjunction hints_from(const Shape& from, const Conjunction& against) {
    Conjunction hints = with_alternatives(against);
    for (const Schema* part : from.parts) {
        if (std::ranges::count(hints, part) == 0) {
            hints.push_back(part);
        }
    }
    return hints;
}

// Leaves out each member or item that the value is a witness without.
Json pruned(Json value, const Acceptor& is_witness) {
    const size_t size = value.is_structured() && value.size() <= max_pruned_size ? value.size() : 0;
    for (size_t index = size; index > 0; --index) {
        Json smaller = value;
        smaller.erase(std::next(smaller.begin(), static_cast<std::ptrdiff_t>(index - 1)));
        if (is_witness(smaller)) {
            value = std::move(smaller);
        }
    }
    return value;
}

}  // namespace

std::optional<Json> WitnessSearch::find(const Shape& from, const Conjunction& against,
                                        const Acceptor& confirm) {
    const Acceptor is_witness = [&](const Json& value) {
        return sets_.accepts(from.parts, value) && !sets_.accepts(against, value) && confirm(value);
    };
    std::optional<Json> found;
    const Acceptor offer = [&](Json value) {
        if (spend() && is_witness(value)) {
            found = pruned(std::move(value), is_witness);
        }
        return found.has_value();
    };
    steps_ = 0;
    propose({from, hints_from(from, against), 0, offer});
    return found;
}

std::optional<Json> WitnessSearch::find_ordinary(const Shape& from, const Acceptor& confirm) {
    for (const Fill fill : {Fill::required, Fill::all}) {
        std::optional<Json> value =
            sample(from.parts,
                   {.direction = sets_.rules().direction, .fill = fill, .uses_examples = false});
        if (value && confirm(*value)) {
            return pruned(std::move(*value), confirm);
        }
    }
    return std::nullopt;
}

std::optional<Json> WitnessSearch::find_in(const Shape& from, const Slot& slot,
                                           const Shape& against, const Acceptor& confirm) {
    const Direction direction = sets_.rules().direction;
    steps_ = 0;
    const std::optional<Json> inner =
        explore(schemas_in(from, slot, direction), schemas_in(against, slot, direction), 1);
    return inner ? wrap(from, against, slot, *inner, confirm) : std::nullopt;
}

std::optional<Json> WitnessSearch::explore(const Conjunction& from, const Conjunction& against,
                                           int depth, const Acceptor& confirm) {
    if (against.empty() || depth > max_witness_depth) {
        return std::nullopt;
    }
    std::optional<Json> found;
    const Acceptor offer = [&](Json value) {
        if (spend() && sets_.accepts(from, value) && !sets_.accepts(against, value) &&
            (!confirm || confirm(value))) {
            found = std::move(value);
        }
        return found.has_value();
    };
    const ValueSet& set = sets_.of(from);
    const auto is_plainly_refused = [&](const Shape& shape) {
        std::optional<Json> value = draw(shape);
        return value && offer(std::move(*value));
    };
    const auto has_witness = [&](const Shape& shape) {
        return propose({shape, hints_from(shape, against), depth, offer});
    };
    const bool is_found = std::ranges::any_of(set.shapes, is_plainly_refused) ||
                          std::ranges::any_of(set.listed, offer) ||
                          std::ranges::any_of(set.shapes, has_witness);
    return is_found ? found : std::nullopt;
}

bool WitnessSearch::propose(const Quest& quest) {
    if (std::optional<Json> usual = draw(quest.from); usual && quest.offer(std::move(*usual))) {
        return true;
    }
    const Type type = quest.from.type;
    return (type == Type::number && propose_near_numbers(quest)) ||
           (type == Type::string && propose_odd_texts(quest)) ||
           (type == Type::array && propose_odd_lists(quest)) ||
           (type == Type::object && propose_odd_objects(quest)) ||
           std::ranges::any_of(quest.hints,
                               [&](const Schema* hint) { return propose_for_logic(quest, *hint); });
}

// Values that meet a premise of the hint, and then fail what follows from it.
bool WitnessSearch::propose_for_logic(const Quest& quest, const Schema& hint) {
    const auto matches_branch = [&](const Schema* branch) {
        return propose_with(quest, {branch}, nullptr);
    };
    const auto breaks_dependent = [&](const auto& dependent) {
        return propose_with(quest, {sets_.adopt(Schema{.required = {dependent.first}})},
                            dependent.second);
    };
    const auto breaks_condition = [&] {
        const Schema* otherwise = sets_.adopt(Schema{.negation = hint.condition});
        return propose_with(quest, {hint.condition}, hint.then_schema) ||
               propose_with(quest, {otherwise}, hint.else_schema);
    };
    return (hint.negation != nullptr && matches_branch(hint.negation)) ||
           (hint.condition != nullptr && breaks_condition()) ||
           std::ranges::any_of(hint.dependent_schemas, breaks_dependent) ||
           std::ranges::any_of(hint.one_of, matches_branch);
}

bool WitnessSearch::propose_with(const Quest& quest, const Conjunction& premises,
                                 const Schema* conclusion) {
    if (quest.depth >= max_witness_depth || !spend()) {
        return false;
    }
    const Shape narrowed{quest.from.type, with_conjuncts(joined(quest.from.parts, premises))};
    Conjunction hints = with_alternatives(joined({}, {conclusion, premises.front()->negation}));
    hints = joined(hints, with_conjuncts(premises));
    // The schemas whose logic is being followed must not start it again.
    std::erase_if(hints, [&](const Schema* hint) {
        return hint->negation != nullptr || std::ranges::count(quest.from.parts, hint) > 0;
    });
    return propose({narrowed, hints, quest.depth + 1, quest.offer});
}

std::optional<Json> WitnessSearch::draw(const Shape& shape, const Conjunction& extra, int ordinal) {
    const Schema typed{.types = {shape.type}};
    const SampleRules rules{
        .direction = sets_.rules().direction, .ordinal = ordinal, .uses_examples = false};
    return spend() ? sample(joined(joined(shape.parts, extra), {&typed}), rules) : std::nullopt;
}

bool WitnessSearch::propose_counts(const Quest& quest, CountRange Schema::*count) {
    std::set<size_t> counts{0};
    for (const Schema* hint : quest.hints) {
        const CountRange range = hint->*count;
        counts.insert({range.least, std::max<size_t>(range.least, 1) - 1,
                       std::min(range.most, SIZE_MAX - 1) + 1});
    }
    return std::ranges::any_of(counts, [&](size_t wanted) {
        Schema sized;
        sized.*count = {wanted, wanted};
        std::optional<Json> value = wanted <= max_count ? draw(quest.from, {&sized}) : std::nullopt;
        return value && quest.offer(std::move(*value));
    });
}

}  // namespace specgate::inline specs
