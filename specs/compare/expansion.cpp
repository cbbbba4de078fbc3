#include "specs/compare/expansion.h"

#include <algorithm>

#include "specs/compare/identity.h"
#include "specs/schemas/children.h"

namespace specgate::inline specs {
namespace {

constexpr size_t max_steps = 5'000;

bool admits(const Schema& schema, Type type) {
    const auto is_of_type = [&](Type listed) {
        return listed == type || (listed == Type::integer && type == Type::number);
    };
    return !schema.allows_nothing &&
           (schema.types.empty() || std::ranges::any_of(schema.types, is_of_type));
}

bool is_possible(const Shape& shape) {
    return std::ranges::all_of(shape.parts,
                               [&](const Schema* part) { return admits(*part, shape.type); });
}

// The evaluator looks no further at a parent once it is inside an heir.
bool has_chosen_heir(const Shape& shape, const Discriminator& discriminator) {
    return std::ranges::any_of(
        shape.parts, [&](const Schema* part) { return discriminator.targets.contains(part); });
}

Shape with_branch(Shape shape, const Branch& branch) {
    add_conjuncts(*branch.chosen, shape.parts);
    shape.branches.push_back(branch);
    return shape;
}

std::vector<Shape> with_each_branch(const std::vector<Shape>& shapes, const Schema& owner,
                                    const std::vector<const Schema*>& branches) {
    std::vector<Shape> chosen;
    for (const Shape& shape : shapes) {
        for (const Schema* branch : branches) {
            chosen.push_back(with_branch(shape, {&owner, branch, &branches == &owner.one_of}));
        }
    }
    return branches.empty() ? shapes : chosen;
}

// A tag is said as what it amounts to: a required property with these values, or with any.
Shape with_tag(Shape shape, const Schema& owner, const Json& tags, ValueSets& sets) {
    const std::string& property = owner.discriminator->property;
    Schema tag{.source = owner.source["discriminator"], .required = {property}};
    if (!tags.empty()) {
        tag.properties[property] =
            sets.adopt(Schema{.source = tag.source, .enumeration = sets.adopt(tags)});
    }
    shape.tag = sets.adopt(std::move(tag));
    shape.parts.push_back(shape.tag);
    return shape;
}

// Each target once, with the tags that name it and that it does not itself refuse.
std::vector<std::pair<const Schema*, Json>> tags_by_target(const Discriminator& discriminator,
                                                           const ValueSets& sets) {
    std::vector<std::pair<const Schema*, Json>> targets;
    std::map<const Schema*, size_t> places;
    for (const auto& [tag, target] : discriminator.mapping) {
        const auto [place, is_new] = places.emplace(behind_references(target), targets.size());
        if (is_new) {
            targets.emplace_back(target, Json::array());
        }
        Json& tags = targets[place->second].second;
        if (sets.accepts(schemas_of_member(conjuncts_of(*target), discriminator.property), tag)) {
            tags.push_back(tag);
        }
    }
    return targets;
}

std::vector<Shape> with_each_tag(const Shape& shape, const Schema& owner, ValueSets& sets) {
    const Discriminator& discriminator = *owner.discriminator;
    std::vector<Shape> chosen;
    for (const auto& [target, tags] : tags_by_target(discriminator, sets)) {
        chosen.push_back(with_tag(with_branch(shape, {&owner, target}), owner, tags, sets));
    }
    const auto& branches = owner.one_of.empty() ? owner.any_of : owner.one_of;
    if (discriminator.fallback != nullptr) {
        chosen.push_back(with_branch(shape, {&owner, discriminator.fallback}));
        chosen.back().is_tagless = true;
    } else if (branches.empty()) {
        chosen.emplace_back(shape).is_tagless = true;
    } else if (!discriminator.has_written_mapping) {
        for (const Schema* branch : branches) {
            if (!discriminator.targets.contains(branch)) {
                chosen.push_back(
                    with_tag(with_branch(shape, {&owner, branch}), owner, Json::array(), sets));
            }
        }
    }
    return chosen;
}

std::vector<Shape> choices_in(const Schema& owner, const Shape& shape, ValueSets& sets) {
    if (!owner.discriminator || shape.type != Type::object) {
        return with_each_branch(with_each_branch({shape}, owner, owner.one_of), owner,
                                owner.any_of);
    }
    return has_chosen_heir(shape, *owner.discriminator) ? std::vector{shape}
                                                        : with_each_tag(shape, owner, sets);
}

bool offers_choice(const Schema* schema) {
    return !schema->one_of.empty() || !schema->any_of.empty() || schema->discriminator;
}

}  // namespace

std::vector<Shape> expand_alternatives(const Shape& unchosen, ValueSets& sets) {
    struct Draft {
        Shape shape;
        size_t settled = 0;  // The parts before this index have had their alternatives chosen.
    };
    std::vector<Shape> shapes;
    std::vector<Draft> drafts{{unchosen}};
    for (size_t steps = 0; !drafts.empty(); ++steps) {
        auto [shape, settled] = std::move(drafts.back());
        drafts.pop_back();
        if (steps == max_steps) {
            return {{.type = unchosen.type, .parts = unchosen.parts, .is_unexpanded = true}};
        }
        if (!is_possible(shape)) {
            continue;
        }
        while (settled < shape.parts.size() && !offers_choice(shape.parts[settled])) {
            ++settled;
        }
        if (settled == shape.parts.size()) {
            shapes.push_back(std::move(shape));
            continue;
        }
        std::vector<Shape> choices = choices_in(*shape.parts[settled], shape, sets);
        for (; !choices.empty(); choices.pop_back()) {
            drafts.push_back({std::move(choices.back()), settled + 1});
        }
    }
    return shapes;
}

}  // namespace specgate::inline specs
