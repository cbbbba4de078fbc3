#include "specs/compare/inclusion.h"

#include <algorithm>

#include "specs/compare/facets.h"
#include "specs/compare/slots.h"
#include "specs/samples/scalars.h"

namespace specgate::inline specs {
namespace {

constexpr int max_depth = 100;
constexpr long double max_counted_integers = 1'000;

// `minimum: 1, maximum: 3` is the same as `enum: [1, 2, 3]`.
bool accepts_each_integer(const Shape& shape, const ValueSet& outer, const ValueSets& sets) {
    if (shape.type != Type::number || !has_only_integers(shape)) {
        return false;
    }
    const Interval interval = interval_of(shape);
    const long double span = interval.most.value - interval.least.value;
    if (span > max_counted_integers) {
        return false;
    }
    for (int offset = 0; offset <= static_cast<int>(span); ++offset) {
        const Json value = to_number(interval.least.value + offset);
        if (sets.accepts(shape.parts, value) && !sets.accepts(outer.schemas, value)) {
            return false;
        }
    }
    return true;
}

}  // namespace

// A question that comes up again while it is open counts as true: a counterexample is finite, so
// it would show before the cycle closes.
bool Inclusion::holds(Conjunction inner, Conjunction outer) {
    std::erase(inner, nullptr);
    std::erase(outer, nullptr);
    if (outer.empty() || identity_.holds(inner, outer)) {
        return true;
    }
    const Question question(&sets_.of(std::move(inner)), &sets_.of(std::move(outer)));
    if (const auto [known, is_new] = answers_.emplace(question, true); !is_new) {
        return known->second;
    }
    const size_t assumed_before = assumed_.size();
    ++depth_;
    const bool is_proven = depth_ < max_depth && prove(*question.first, *question.second);
    --depth_;
    for (; !is_proven && assumed_.size() > assumed_before; assumed_.pop_back()) {
        answers_.erase(assumed_.back());
    }
    answers_[question] = is_proven;
    if (depth_ == 0) {
        assumed_.clear();
    } else if (is_proven) {
        assumed_.push_back(question);
    }
    return is_proven;
}

bool Inclusion::holds_both_ways(const Conjunction& first, const Conjunction& second) {
    return holds(first, second) && holds(second, first);
}

bool Inclusion::prove(const ValueSet& inner, const ValueSet& outer) {
    return std::ranges::all_of(
               inner.listed,
               [&](const Json& value) { return sets_.accepts(outer.schemas, value); }) &&
           std::ranges::all_of(inner.shapes,
                               [&](const Shape& shape) { return holds(shape, outer); });
}

bool Inclusion::holds(const Shape& inner, const ValueSet& outer) {
    // The alternative of the same name is the likeliest to do, and there may be hundreds.
    std::vector<const Shape*> shapes = shapes_of(outer, inner.type);
    const std::string label = label_of(inner);
    std::stable_partition(shapes.begin(), shapes.end(),
                          [&](const Shape* shape) { return label_of(*shape) == label; });
    const auto takes_in = [&](const Shape* shape) {
        return meets(inner, *shape) && avoids_rivals(inner, *shape);
    };
    return std::ranges::any_of(shapes, takes_in) || accepts_each_integer(inner, outer, sets_);
}

bool Inclusion::meets(const Shape& inner, const Shape& outer) {
    const Direction direction = sets_.rules().direction;
    const auto is_met = [&](const Facet& facet) { return meets_facet(facet, inner, outer, *this); };
    const auto is_kept = [&](const Slot& slot) {
        const bool is_newly_required = slot.kind == Slot::property &&
                                       find_requirer(outer, slot.name, direction) != nullptr &&
                                       find_requirer(inner, slot.name, direction) == nullptr;
        return !is_newly_required &&
               holds(schemas_in(inner, slot, direction), schemas_in(outer, slot, direction));
    };
    return !(outer.is_tagless && inner.tag != nullptr) &&
           std::ranges::all_of(all_facets(), is_met) &&
           std::ranges::all_of(slots_of(inner, outer), is_kept);
}

bool Inclusion::avoids_rivals(const Shape& inner, const Shape& outer) {
    const std::vector<const Schema*> avoided = rivals_of(inner);
    return std::ranges::all_of(rivals_of(outer), [&](const Schema* rival) {
        const auto covers = [&](const Schema* known) { return holds({rival}, {known}); };
        return excludes(inner, *rival) || std::ranges::any_of(avoided, covers);
    });
}

bool Inclusion::excludes(const Shape& shape, const Schema& schema) {
    const ValueSet& set = sets_.of({&schema});
    const auto is_shared = [&](const Json& value) {
        return kind_of(value) == shape.type && sets_.accepts(shape.parts, value);
    };
    return std::ranges::none_of(set.listed, is_shared) &&
           std::ranges::all_of(shapes_of(set, shape.type),
                               [&](const Shape* other) { return are_apart(shape, *other); });
}

bool Inclusion::are_apart(const Shape& first, const Shape& second) {
    Shape both = first;
    both.parts.insert(both.parts.end(), second.parts.begin(), second.parts.end());
    if (is_empty(both)) {
        return true;
    }
    const Direction direction = sets_.rules().direction;
    const auto has_no_value = [&](const Slot& slot) {
        if (slot.kind != Slot::property ||
            (find_requirer(first, slot.name, direction) == nullptr &&
             find_requirer(second, slot.name, direction) == nullptr)) {
            return false;
        }
        Conjunction schemas = schemas_in(first, slot, direction);
        std::ranges::copy(schemas_in(second, slot, direction), std::back_inserter(schemas));
        const ValueSet& shared = sets_.of(schemas);
        return shared.listed.empty() && shared.shapes.empty();
    };
    return std::ranges::any_of(slots_of(first, second), has_no_value);
}

}  // namespace specgate::inline specs
