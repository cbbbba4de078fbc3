// Looks for a small value that some schemas accept and others refuse. It proposes values near the
// edges that either side names, and the evaluator decides.
#pragma once

#include <optional>

#include "specs/compare/slots.h"
#include "specs/compare/value_set.h"
#include "specs/samples/scalars.h"

namespace specgate::inline specs {

class WitnessSearch {
public:
    explicit WitnessSearch(ValueSets& sets) : sets_(sets) {}

    // A value of the shape that `against` refuses, and that `confirm` accepts.
    std::optional<Json> find(const Shape& from, const Conjunction& against,
                             const Acceptor& confirm);

    // A value of the shape with no oddities: only what is required, or all that is described.
    std::optional<Json> find_ordinary(const Shape& from, const Acceptor& confirm);

    // As find(), where the fault must lie in one slot.
    std::optional<Json> find_in(const Shape& from, const Slot& slot, const Shape& against,
                                const Acceptor& confirm);

    // A value of `from` that has `inner` in the slot. The rest suits `other` too, if it can.
    std::optional<Json> wrap(const Shape& from, const Shape& other, const Slot& slot,
                             const Json& inner, const Acceptor& confirm);

    // A value of `from` that suits `other` too if it can, but lacks the property.
    std::optional<Json> find_without(const Shape& from, const Shape& other, const std::string& name,
                                     const Acceptor& confirm);

private:
    // `hints` are all schemas whose keywords may tell where the edges are.
    struct Quest {
        const Shape& from;
        Conjunction hints;
        int depth = 0;
        Acceptor offer;
    };

    std::optional<Json> put_into(const Shape& from, const Shape& other, const Slot& slot,
                                 const Json& inner, const Acceptor& confirm);
    std::optional<Json> explore(const Conjunction& from, const Conjunction& against, int depth,
                                const Acceptor& confirm = nullptr);
    bool propose(const Quest& quest);
    bool propose_for_logic(const Quest& quest, const Schema& hint);
    bool propose_with(const Quest& quest, const Conjunction& premises, const Schema* conclusion);

    bool propose_near_numbers(const Quest& quest);
    bool propose_odd_texts(const Quest& quest);
    bool propose_contents(const Quest& quest, const Schema& hint);

    bool propose_odd_lists(const Quest& quest);
    bool propose_for_contains(const Quest& quest, const Schema& hint);
    bool propose_odd_objects(const Quest& quest);
    bool propose_odd_names(const Quest& quest, const Json& base);
    bool propose_odd_children(const Quest& quest);
    bool propose_counts(const Quest& quest, CountRange Schema::*count);

    // A value of the shape that satisfies `extra` too.
    std::optional<Json> draw(const Shape& shape, const Conjunction& extra = {}, int ordinal = 0);
    std::optional<std::string> name_for(const Shape& shape, const Shape& other, const Slot& slot);
    bool spend() { return ++steps_ < max_steps; }

    static constexpr size_t max_steps = 2'000;
    static constexpr size_t max_count = 10'001;

    ValueSets& sets_;
    size_t steps_ = 0;
};

}  // namespace specgate::inline specs
