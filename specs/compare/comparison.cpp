#include "specs/compare/comparison.h"

#include <algorithm>
#include <utility>

#include "specs/compare/contrast.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

// A witness is shown inside the whole body if that has no more bytes and required properties.
constexpr size_t max_whole_size = 300;
constexpr size_t max_whole_properties = 12;

// A chain of components may be thousands long.
constexpr size_t max_place_length = 1'000;

using SetPair = std::pair<const ValueSet*, const ValueSet*>;

// A pair of schemas, and what the walks through it have found. In a spec whose components all lead
// to each other, every walk passes every pair; so passing one again takes no look-up.
struct Junction {
    SetPair sets;
    std::optional<Contrast> contrast;
    std::vector<Junction*> onward;  // One for each descent.
    size_t last_walk = 0;
};

// A junction that this walk has reached, and the way there.
struct Stop {
    Junction* junction = nullptr;
    const Stop* parent = nullptr;
    const Descent* descent = nullptr;
};

std::string place_of(const Stop& stop) {
    std::vector<std::string> steps;
    for (const Stop* inner = &stop; inner->parent != nullptr; inner = inner->parent) {
        steps.push_back(step_to(inner->descent->slot));
    }
    std::ranges::reverse(steps);
    return abbreviate(join(steps, ""), max_place_length);
}

// Which version accepts a witness, and which refuses it.
struct Sides {
    const ValueSet* SetPair::*own;
    const ValueSet* SetPair::*other;
    const Shape* ShapePair::*own_shape;
    const Shape* ShapePair::*other_shape;
};

constexpr Sides old_accepts{&SetPair::first, &SetPair::second, &ShapePair::before,
                            &ShapePair::after};
constexpr Sides new_accepts{&SetPair::second, &SetPair::first, &ShapePair::after,
                            &ShapePair::before};

bool has_small_surroundings(const Stop& stop, const Sides& sides) {
    size_t properties = 0;
    for (const Stop* inner = &stop; inner->parent != nullptr; inner = inner->parent) {
        for (const Schema* part : (inner->descent->shapes.*sides.own_shape)->parts) {
            properties += part->required.size();
        }
    }
    return properties <= max_whole_properties;
}

}  // namespace

class SchemaComparison::Walk {
public:
    explicit Walk(Direction direction) : sets_(direction) {}

    const SchemaChanges& compare(const Schema* before, const Schema* after) {
        static const SchemaChanges none;
        if (are_identical(before, after)) {
            return none;
        }
        const SetPair root(&sets_.of({before}), &sets_.of({after}));
        const auto [entry, is_new] = results_.try_emplace(root);
        if (is_new) {
            entry->second = walk_from(root);
        }
        return entry->second;
    }

    bool are_identical(const Schema* first, const Schema* second) {
        return first == nullptr || second == nullptr ? first == second
                                                     : identity_.holds({first}, {second});
    }

    Inclusion& inclusion() { return inclusion_; }

private:
    // Breadth first, so that a cycle ends where it meets a pair again.
    SchemaChanges walk_from(const SetPair& root) {
        SchemaChanges changes;
        std::deque<Stop> stops{{&junction_of(root)}};
        stops.front().junction->last_walk = ++walks_;
        for (size_t index = 0; index < stops.size(); ++index) {
            const Stop& stop = stops[index];
            const Contrast& contrast = contrast_at(*stop.junction);
            for (const Difference& difference : contrast.differences) {
                changes.differences.push_back(
                    {&difference, place_of(stop),
                     specimen_of(difference, difference.lost, stop, old_accepts),
                     specimen_of(difference, difference.gained, stop, new_accepts)});
            }
            std::ranges::copy(contrast.renamed_properties,
                              std::back_inserter(changes.renamed_properties));
            for (size_t way = 0; way < contrast.descents.size(); ++way) {
                Junction* next = stop.junction->onward[way];
                if (std::exchange(next->last_walk, walks_) != walks_) {
                    stops.push_back({next, &stop, &contrast.descents[way]});
                }
            }
        }
        return changes;
    }

    Junction& junction_of(const SetPair& sets) {
        return junctions_.try_emplace(sets, Junction{sets}).first->second;
    }

    const Contrast& contrast_at(Junction& junction) {
        if (!junction.contrast) {
            junction.contrast =
                Contraster(*junction.sets.first, *junction.sets.second, inclusion_).contrast();
            for (const Descent& descent : junction.contrast->descents) {
                junction.onward.push_back(&junction_of({descent.before, descent.after}));
            }
        }
        return *junction.contrast;
    }

    std::optional<Specimen> specimen_of(const Difference& difference, const Excess& excess,
                                        const Stop& stop, const Sides& sides) {
        if (!excess.witness) {
            return std::nullopt;
        }
        const Json inner = Json::parse(*excess.witness);
        std::optional<Json> whole =
            has_small_surroundings(stop, sides) ? std::make_optional(inner) : std::nullopt;
        const Stop* outer = &stop;
        for (; whole && outer->parent != nullptr; outer = outer->parent) {
            whole = wrap(*whole, *outer, sides);
        }
        const std::string place = place_of(stop);
        const std::string about = place + difference.step;
        if (whole && compact_json(*whole).size() <= max_whole_size) {
            return Specimen{compact_json(*whole), "",
                            refusal_of(*(outer->junction->sets.*sides.other), *whole, about)};
        }
        const std::string refusal =
            refusal_of(*(stop.junction->sets.*sides.other), inner, difference.step);
        // Of a large object, the one property that is in question will do.
        const Json* member = find_at(inner, difference.step);
        if (excess.witness->size() > max_whole_size && member != nullptr) {
            return Specimen{compact_json(*member), about, refusal};
        }
        return Specimen{*excess.witness, place, refusal};
    }

    std::optional<Json> wrap(const Json& inner, const Stop& stop, const Sides& sides) {
        const SetPair& around = stop.parent->junction->sets;
        const Acceptor is_witness = [&](const Json& value) {
            return sets_.accepts((around.*sides.own)->schemas, value) &&
                   !sets_.accepts((around.*sides.other)->schemas, value);
        };
        const ShapePair& shapes = stop.descent->shapes;
        return WitnessSearch(sets_).wrap(*(shapes.*sides.own_shape), *(shapes.*sides.other_shape),
                                         stop.descent->slot, inner, is_witness);
    }

    // Of several mismatches, the one at the place in question.
    std::string refusal_of(const ValueSet& refuser, const Json& value,
                           const std::string& place) const {
        std::vector<Mismatch> mismatches;
        for (const Schema* schema : refuser.schemas) {
            std::ranges::move(evaluate(*schema, value, sets_.rules()),
                              std::back_inserter(mismatches));
        }
        std::stable_partition(mismatches.begin(), mismatches.end(),
                              [&](const Mismatch& mismatch) { return mismatch.place == place; });
        if (mismatches.empty()) {
            return "";
        }
        return (mismatches[0].pointer.empty() ? "it" : mismatches[0].pointer) + " " +
               mismatches[0].problem;
    }

    ValueSets sets_;
    Identity identity_;
    Inclusion inclusion_{sets_, identity_};
    std::map<SetPair, Junction> junctions_;
    std::map<SetPair, SchemaChanges> results_;
    size_t walks_ = 0;
};

Breadth breadth_of(const SchemaChanges& changes) {
    Excess lost;
    Excess gained;
    const auto gather = [](Excess& all, const Excess& one) {
        all.is_possible = all.is_possible || one.is_possible;
        all.witness = all.witness ? all.witness : one.witness;
    };
    for (const PlacedDifference& placed : changes.differences) {
        gather(lost, placed.difference->lost);
        gather(gained, placed.difference->gained);
    }
    return breadth_of(lost, gained);
}

SchemaComparison::SchemaComparison(Direction direction)
    : walk_(std::make_unique<Walk>(direction)) {}

SchemaComparison::~SchemaComparison() = default;

const SchemaChanges& SchemaComparison::compare(const Schema* before, const Schema* after) {
    return walk_->compare(before, after);
}

bool SchemaComparison::are_identical(const Schema* first, const Schema* second) {
    return walk_->are_identical(first, second);
}

bool SchemaComparison::includes(const Schema* outer, const Schema* inner) {
    return walk_->inclusion().holds({inner}, {outer});
}

}  // namespace specgate::inline specs
