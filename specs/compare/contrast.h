// Sets two versions of one schema side by side, without looking into their properties and items.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "specs/compare/difference.h"
#include "specs/compare/inclusion.h"
#include "specs/compare/witness_search.h"

namespace specgate::inline specs {

struct ShapePair {
    const Shape* before = nullptr;
    const Shape* after = nullptr;
};

// A slot in which both versions have a schema that is still to be compared.
struct Descent {
    ShapePair shapes;
    Slot slot;
    const ValueSet* before = nullptr;
    const ValueSet* after = nullptr;
};

struct Contrast {
    std::vector<Difference> differences;
    std::vector<Descent> descents;
    std::vector<std::pair<std::string, std::string>> renamed_properties;
};

// One version, as seen against the other. Every rule is written once, and used both ways.
struct Outlook {
    const ValueSet& own;
    const ValueSet& other;
    bool may_exceed = true;  // False where `other` is proven to accept all of `own`.
};

class Contraster {
public:
    Contraster(const ValueSet& before, const ValueSet& after, Inclusion& inclusion);

    Contrast contrast();

private:
    void compare_types();
    void compare_listed(Type type);
    void compare_annotations();

    void compare_alternatives(Type type);
    void add_lone_alternative(const Shape& shape, const Outlook& outlook);
    void add_lone_heir(const Shape& heir, Shape parent, const Outlook& outlook,
                       Difference difference);
    void compare_overlaps(const std::vector<ShapePair>& pairs, size_t other_findings);

    void compare_facets(ShapePair shapes);
    void compare_unchecked_formats(ShapePair shapes);

    void compare_slots(ShapePair shapes);
    void compare_property(ShapePair shapes, const Slot& slot);
    void compare_unnamed(ShapePair shapes, const Slot& slot);
    void descend(ShapePair shapes, const Slot& slot);
    void find_renamed_property(ShapePair shapes);

    // What the shape has that `against` refuses, or that `other` refuses in one slot.
    Excess excess_of(const Shape& shape, const Conjunction& against, const Outlook& outlook);
    Excess excess_in(const Shape& shape, const Slot& slot, const Shape& other,
                     const Outlook& outlook);
    Excess excess_without(const Shape& shape, const std::string& name, const Shape& other,
                          const Outlook& outlook);
    Excess excess_of_overlap(const Shape& alternative, const Outlook& lacking);
    Excess excess_of_types(const Outlook& outlook);
    Excess excess_of_unlisted(Type type, const Outlook& outlook);
    Acceptor witnessing(const Outlook& outlook) const;

    // Leaves out a difference that is proven to lose and gain nothing.
    void add_if_felt(Difference difference);
    void add(Difference difference) { contrast_.differences.push_back(std::move(difference)); }

    Inclusion& inclusion_;
    ValueSets& sets_;
    Direction direction_;
    WitnessSearch search_;
    Outlook old_;
    Outlook new_;
    Contrast contrast_;
};

Excess excess_with(const std::optional<Json>& witness);

}  // namespace specgate::inline specs
