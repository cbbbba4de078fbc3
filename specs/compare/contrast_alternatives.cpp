// Differences in the branches of oneOf and anyOf, and in the heirs of a discriminator.
#include <algorithm>

#include "specs/compare/contrast.h"
#include "specs/schemas/children.h"

namespace specgate::inline specs {
namespace {

using Shapes = std::vector<const Shape*>;

// Moves each two shapes that the test pairs from the lists into `pairs`.
template <typename Test>
void pair_off(Shapes& before, Shapes& after, std::vector<ShapePair>& pairs, const Test& test) {
    for (const Shape*& shape : before) {
        const auto match =
            std::ranges::find_if(after, [&](const Shape* other) { return test(*shape, *other); });
        if (match != after.end()) {
            pairs.push_back({std::exchange(shape, nullptr), *match});
            after.erase(match);
        }
    }
    std::erase(before, nullptr);
}

// More than half of the larger one's properties are the other's too.
bool are_alike(const Shape& first, const Shape& second) {
    const std::set<std::string> names = property_names(first.parts);
    const std::set<std::string> others = property_names(second.parts);
    const auto shared = static_cast<size_t>(std::ranges::count_if(
        names, [&](const std::string& name) { return others.contains(name); }));
    return shared * 2 > std::max(names.size(), others.size());
}

// The `$ref` by which the shape's last alternative names a component; empty if it has none.
Node reference_of(const Shape& shape) {
    return shape.branches.empty() || shape.type != Type::object
               ? Node()
               : shape.branches.back().chosen->source["$ref"];
}

// Each version has both components, so the one is not the other renamed.
bool are_different_components(const Shape& first, const Shape& second) {
    const Node one = reference_of(first);
    const Node other = reference_of(second);
    const auto leads_somewhere = [](Node reference, Node neighbour) {
        return reference.text().starts_with("#/") &&
               neighbour.document().root().at_pointer(reference.text().substr(1));
    };
    return one && other && one.text() != other.text() && leads_somewhere(one, other) &&
           leads_somewhere(other, one);
}

std::vector<ShapePair> pair_alternatives(Shapes& before, Shapes& after, Inclusion& inclusion) {
    std::vector<ShapePair> pairs;
    const auto have_one_label = [](const Shape& first, const Shape& second) {
        return first.is_tagless == second.is_tagless &&
               (first.is_tagless || !label_of(first).empty()) &&
               label_of(first) == label_of(second);
    };
    const auto are_equal = [&](const Shape& first, const Shape& second) {
        return !are_different_components(first, second) && inclusion.meets(first, second) &&
               inclusion.meets(second, first);
    };
    // Tags that exclude each other make two objects different things, however alike they look.
    const auto may_be_one = [&](const Shape& first, const Shape& second) {
        return first.type != Type::object || !inclusion.are_apart(first, second);
    };
    const bool are_alone = before.size() == 1 && after.size() == 1;
    pair_off(before, after, pairs, [&](const Shape& first, const Shape& second) {
        return are_alone || (have_one_label(first, second) && are_equal(first, second));
    });
    pair_off(before, after, pairs, are_equal);
    pair_off(before, after, pairs, have_one_label);
    pair_off(before, after, pairs, [&](const Shape& first, const Shape& second) {
        return are_alike(first, second) && may_be_one(first, second) &&
               !are_different_components(first, second);
    });
    pair_off(before, after, pairs, [&](const Shape& first, const Shape& second) {
        return label_of(first).empty() && label_of(second).empty() && may_be_one(first, second);
    });
    return pairs;
}

Statement statement_of_branch(const Shape& shape, const ValueSet& set) {
    if (shape.branches.empty()) {
        return {&set.parts};
    }
    const Branch& branch = shape.branches.back();
    return {&set.parts, branch.owner, branch.chosen->source};
}

Statement statement_of_choice(const ValueSet& set) {
    const Statement exclusive = statement_of(set.parts, "oneOf");
    return exclusive.keyword ? exclusive : statement_of(set.parts, "anyOf");
}

}  // namespace

void Contraster::compare_alternatives(Type type) {
    Shapes before = shapes_of(old_.own, type);
    Shapes after = shapes_of(new_.own, type);
    if (before.empty() || after.empty()) {
        return;
    }
    const bool has_several = before.size() > 1 || after.size() > 1;
    const size_t known = contrast_.differences.size() + contrast_.descents.size();
    const std::vector<ShapePair> pairs = pair_alternatives(before, after, inclusion_);
    for (const ShapePair& pair : pairs) {
        // What one branch loses, another may still allow.
        const bool is_made_up_for = has_several &&
                                    !(inclusion_.meets(*pair.before, *pair.after) &&
                                      inclusion_.meets(*pair.after, *pair.before)) &&
                                    inclusion_.holds(*pair.before, new_.own) &&
                                    inclusion_.holds(*pair.after, old_.own);
        if (!is_made_up_for) {
            compare_facets(pair);
            compare_unchecked_formats(pair);
            compare_slots(pair);
        }
    }
    for (const Shape* shape : before) {
        add_lone_alternative(*shape, old_);
    }
    for (const Shape* shape : after) {
        add_lone_alternative(*shape, new_);
    }
    compare_overlaps(pairs, contrast_.differences.size() + contrast_.descents.size() - known);
}

void Contraster::add_lone_alternative(const Shape& shape, const Outlook& outlook) {
    const bool is_added = &outlook == &new_;
    const std::string label = label_of(shape);
    const std::string name = label.empty() ? "an alternative" : "the alternative " + label;
    Difference difference{.rule = is_added ? "alternative-added" : "alternative-removed",
                          .text = (is_added ? "gains " : "loses ") + name,
                          .before = statement_of_choice(old_.own),
                          .after = statement_of_choice(new_.own),
                          .drops_cases = !is_added};
    (is_added ? difference.after : difference.before) = statement_of_branch(shape, outlook.own);
    const auto parent = std::ranges::find_if(outlook.other.shapes, &Shape::is_tagless);
    if (shape.tag != nullptr && parent != outlook.other.shapes.end()) {
        add_lone_heir(shape, *parent, outlook, std::move(difference));
        return;
    }
    Excess& own = is_added ? difference.gained : difference.lost;
    if (!inclusion_.holds(shape, outlook.other)) {
        own = excess_of(shape, outlook.other.schemas, outlook);
    }
    // Typed clients know an alternative by its name, even if others allow all its values.
    const bool is_felt = direction_ != (is_added ? Direction::request : Direction::response);
    if (own.is_possible || !is_felt || !reference_of(shape) ||
        shapes_of(outlook.other, shape.type).size() < 2) {
        add_if_felt(std::move(difference));
        return;
    }
    (is_added ? difference.lost : difference.gained) =
        excess_of_overlap(shape, is_added ? old_ : new_);
    difference.harm = is_added ? Harm::to_readers : Harm::to_senders;
    add(std::move(difference));
}

// Without this heir, its tag asks only for the parent. Nobody sends a tag that is not known.
void Contraster::add_lone_heir(const Shape& heir, Shape parent, const Outlook& outlook,
                               Difference difference) {
    const bool is_added = &outlook == &new_;
    Excess& own = is_added ? difference.gained : difference.lost;
    Excess& other = is_added ? difference.lost : difference.gained;
    if (!inclusion_.meets({heir.type, heir.parts}, {heir.type, parent.parts})) {
        own = excess_of(heir, outlook.other.schemas, outlook);
    }
    parent.parts.push_back(heir.tag);
    other = excess_with(search_.find(parent, heir.parts, witnessing(is_added ? old_ : new_)));
    difference.harm = is_added && !own.is_possible ? Harm::none : Harm::to_all;
    add(std::move(difference));
}

// A value of the version that lacks the alternative, which the other refuses for matching it too.
Excess Contraster::excess_of_overlap(const Shape& alternative, const Outlook& lacking) {
    for (const Shape* shape : shapes_of(lacking.own, alternative.type)) {
        if (!lacking.may_exceed || shape->branches.empty()) {
            continue;
        }
        // Where the branches nearly coincide, no ordinary value of the whole can be drawn.
        const Shape branch{shape->type, conjuncts_of(*shape->branches.back().chosen)};
        const std::optional<Json> witness =
            search_.find(branch, rivals_of(*shape), witnessing(lacking));
        if (witness && sets_.accepts({alternative.branches.back().chosen}, *witness)) {
            return excess_with(witness);
        }
    }
    return {};
}

// A value that matches two branches of a oneOf is refused, so a wider branch can lose values.
// Objects nearly always overlap in theory. For them, it takes an ordinary value to show it.
void Contraster::compare_overlaps(const std::vector<ShapePair>& pairs, size_t other_findings) {
    Difference difference{
        .rule = "overlap-changed",
        .text = "has other values that match more than one alternative, which oneOf refuses",
        .before = statement_of_choice(old_.own),
        .after = statement_of_choice(new_.own)};
    bool is_shown = false;
    const auto weigh = [&](const Shape& shape, const Shape& other, const Outlook& outlook,
                           Excess& excess) {
        if (excess.witness || !outlook.may_exceed || inclusion_.avoids_rivals(shape, other)) {
            return;
        }
        const Conjunction rivals = rivals_of(other);
        const Acceptor is_witness = [&](const Json& value) {
            return witnessing(outlook)(value) &&
                   sets_.accepts({other.branches.back().chosen}, value) &&
                   std::ranges::any_of(
                       rivals, [&](const Schema* rival) { return sets_.accepts({rival}, value); });
        };
        const bool is_strict = shape.type != Type::object || other_findings == 0;
        const std::optional<Json> witness =
            is_strict ? search_.find(shape, outlook.other.schemas, is_witness)
                      : search_.find_ordinary(shape, is_witness);
        excess = excess_with(witness);
        is_shown = is_shown || witness || is_strict;
    };
    for (const ShapePair& pair : pairs) {
        weigh(*pair.before, *pair.after, old_, difference.lost);
        weigh(*pair.after, *pair.before, new_, difference.gained);
    }
    difference.is_academic = !is_shown;
    add_if_felt(std::move(difference));
}

}  // namespace specgate::inline specs
