#include "specs/compare/identity.h"

#include <algorithm>
#include <tuple>

#include <nlohmann/json.hpp>

#include "specs/schemas/pending.h"
#include "specs/schemas/values.h"

namespace specgate::inline specs {
namespace {

using Pairs = std::vector<std::pair<const Schema*, const Schema*>>;

constexpr int max_chain = 100;

bool same(const Json* first, const Json* second) {
    return first == nullptr || second == nullptr ? first == second : same_value(*first, *second);
}

bool same(Node first, Node second) {
    return same(first ? &first.value() : nullptr, second ? &second.value() : nullptr);
}

bool same(const Bound& first, const Bound& second) {
    return first.exclusive == second.exclusive && same(first.value, second.value);
}

auto plain_keywords_of(const Schema& schema) {
    return std::tie(schema.allows_nothing, schema.types, schema.nullable, schema.format,
                    schema.read_only, schema.write_only, schema.length.least, schema.length.most,
                    schema.content_encoding, schema.content_media_type, schema.item_count.least,
                    schema.item_count.most, schema.contains_count.least, schema.contains_count.most,
                    schema.unique_items, schema.property_count.least, schema.property_count.most,
                    schema.required, schema.dependent_required, schema.dynamic_anchor);
}

std::string_view pattern_of(const Schema& schema) {
    return schema.pattern ? std::string_view(schema.pattern->source()) : "";
}

bool have_same_values(const Schema& first, const Schema& second) {
    return plain_keywords_of(first) == plain_keywords_of(second) &&
           pattern_of(first) == pattern_of(second) && same(first.constant, second.constant) &&
           same(first.enumeration, second.enumeration) && same(first.minimum, second.minimum) &&
           same(first.maximum, second.maximum) && same(first.multiple_of, second.multiple_of) &&
           same(first.default_value, second.default_value) &&
           same(first.source["deprecated"], second.source["deprecated"]) &&
           same(first.source[pending_key], second.source[pending_key]);
}

// Clients tell alternatives apart by their names.
bool have_one_name(const Schema* first, const Schema* second) {
    return same(first->source["$ref"], second->source["$ref"]);
}

// Gathers the subschemas that stand in the same places, and notes any that has no partner.
struct Lockstep {
    Pairs pairs;
    bool matches = true;

    void add(const Schema* first, const Schema* second) {
        matches = matches && (first == nullptr) == (second == nullptr);
        if (matches && first != nullptr) {
            pairs.emplace_back(first, second);
        }
    }

    void add(const std::string& first, const std::string& second) {
        matches = matches && first == second;
    }

    void add(const Pattern& first, const Pattern& second) { add(first.source(), second.source()); }

    template <typename Key>
    void add(const std::pair<Key, const Schema*>& first,
             const std::pair<Key, const Schema*>& second) {
        add(first.first, second.first);
        add(first.second, second.second);
    }

    template <typename Range>
    void add_each(const Range& first, const Range& second) {
        matches = matches && first.size() == second.size();
        for (auto one = first.begin(), other = second.begin(); matches && one != first.end();
             ++one, ++other) {
            add(*one, *other);
        }
    }
};

// All but what `$ref` names.
Lockstep children_of(const Schema& first, const Schema& second) {
    Lockstep step{.matches = have_same_values(first, second)};
    for (const auto child : {&Schema::items, &Schema::contains, &Schema::unevaluated_items,
                             &Schema::additional_properties, &Schema::unevaluated_properties,
                             &Schema::property_names, &Schema::negation, &Schema::condition,
                             &Schema::then_schema, &Schema::else_schema, &Schema::content_schema}) {
        step.add(first.*child, second.*child);
    }
    for (const auto list :
         {&Schema::prefix_items, &Schema::all_of, &Schema::any_of, &Schema::one_of}) {
        step.add_each(first.*list, second.*list);
    }
    for (const auto branches : {&Schema::any_of, &Schema::one_of}) {
        step.matches =
            step.matches && std::ranges::equal(first.*branches, second.*branches, have_one_name);
    }
    step.add_each(first.properties, second.properties);
    step.add_each(first.pattern_properties, second.pattern_properties);
    step.add_each(first.dependent_schemas, second.dependent_schemas);

    static const SchemasByName no_anchors;
    step.add_each(first.resource_anchors != nullptr ? *first.resource_anchors : no_anchors,
                  second.resource_anchors != nullptr ? *second.resource_anchors : no_anchors);
    if (first.discriminator && second.discriminator) {
        step.add(first.discriminator->property, second.discriminator->property);
        step.add(first.discriminator->fallback, second.discriminator->fallback);
        step.add_each(first.discriminator->mapping, second.discriminator->mapping);
    } else if (first.discriminator || second.discriminator) {
        step.matches = false;
    }
    return step;
}

}  // namespace

const Schema* behind_references(const Schema* schema) {
    static const Schema blank;
    for (int length = 0;
         length < max_chain && schema->reference != nullptr && children_of(*schema, blank).matches;
         ++length) {
        schema = schema->reference;
    }
    return schema;
}

bool Identity::holds(const Conjunction& first, const Conjunction& second) {
    return std::ranges::equal(first, second, [this](const Schema* one, const Schema* other) {
        return holds(Pair(behind_references(one), behind_references(other)));
    });
}

// Every pair that is reached counts as identical, until a difference is traced back to it. There
// is no recursion, since the references of a large spec form chains of thousands.
bool Identity::holds(const Pair& root) {
    std::multimap<Pair, Pair> parents;
    Pairs unvisited;
    Pairs different;
    if (known_.emplace(root, true).second) {
        unvisited.push_back(root);
    }
    while (!unvisited.empty()) {
        const Pair pair = unvisited.back();
        unvisited.pop_back();
        Lockstep step = children_of(*pair.first, *pair.second);
        step.add(pair.first->reference, pair.second->reference);
        if (!step.matches) {
            different.push_back(pair);
            continue;
        }
        for (const Pair& written : step.pairs) {
            const Pair child(behind_references(written.first), behind_references(written.second));
            parents.emplace(child, pair);
            const auto [entry, is_new] = known_.emplace(child, true);
            if (is_new) {
                unvisited.push_back(child);
            } else if (!entry->second) {
                different.push_back(pair);
            }
        }
    }
    while (!different.empty()) {
        const Pair pair = different.back();
        different.pop_back();
        known_[pair] = false;
        while (const auto parent = parents.extract(pair)) {
            different.push_back(parent.mapped());
        }
    }
    return known_.at(root);
}

}  // namespace specgate::inline specs
