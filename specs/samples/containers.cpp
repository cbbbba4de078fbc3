// The sampler's lists and objects.
#include <algorithm>
#include <set>

#include "specs/samples/sampler.h"
#include "specs/schemas/children.h"
#include "specs/schemas/values.h"

namespace specgate::inline specs {
namespace {

constexpr size_t max_members = 5'000;
// A realistic list has two items, unless it lies deeper than this.
constexpr size_t max_plural_depth = 2;
constexpr int attempts_at_unique = 30;

// `names`, and all that they need in turn.
std::set<std::string> with_dependents(const Conjunction& schemas, std::vector<std::string> names) {
    std::set<std::string> all;
    while (!names.empty()) {
        const std::string name = names.back();
        names.pop_back();
        if (!all.insert(name).second) {
            continue;
        }
        for (const Schema* schema : schemas) {
            if (schema->dependent_required.contains(name)) {
                std::ranges::copy(schema->dependent_required.at(name), std::back_inserter(names));
            }
            if (schema->dependent_schemas.contains(name)) {
                std::ranges::copy(schema->dependent_schemas.at(name)->required,
                                  std::back_inserter(names));
            }
        }
    }
    return all;
}

// A schema for the keys of a map, or nothing if the object is not one.
std::optional<Schema> schema_of_keys(const Conjunction& schemas) {
    for (const Schema* schema : schemas) {
        const Schema* rest = schema->additional_properties;
        if (schema->property_names != nullptr) {
            return Schema{.types = {Type::string}, .reference = schema->property_names};
        }
        if (!schema->pattern_properties.empty()) {
            return Schema{.types = {Type::string}, .pattern = schema->pattern_properties[0].first};
        }
        if (schema->properties.empty() && rest != nullptr && rest->source.is_object()) {
            return Schema{.types = {Type::string}};
        }
    }
    return std::nullopt;
}

}  // namespace

bool Sampler::propose_lists(const Wanted& wanted, const Conjunction& schemas,
                            const Acceptor& accept) {
    const CountRange range = common_range(schemas, &Schema::item_count);
    const size_t usual = is_realistic() && ancestors_.size() <= max_plural_depth ? 2 : 1;
    size_t count = std::max(range.least, wanted.recurses ? 0 : usual);
    for (const Schema* schema : schemas) {
        const size_t contained = schema->contains != nullptr ? schema->contains_count.least : 0;
        count = std::max(count, schema->prefix_items.size() + contained);
    }
    Json items = Json::array();
    while (items.size() < std::min({count, range.most, max_members})) {
        std::optional<Json> item = find_item(wanted, schemas, items);
        if (!item) {
            break;
        }
        items.push_back(std::move(*item));
    }
    return accept(std::move(items)) || accept(Json::array());
}

std::optional<Json> Sampler::find_item(const Wanted& list, const Conjunction& schemas,
                                       const Json& items) {
    const bool is_unique = std::ranges::any_of(schemas, &Schema::unique_items);
    Wanted wanted = list;
    wanted.schemas = schemas_of_item(schemas, items.size());
    wanted.ordinal += static_cast<int>(items.size());
    for (int attempt = 0; attempt < attempts_at_unique; ++attempt, ++wanted.ordinal) {
        std::optional<Json> item = find(wanted);
        const auto repeats = [&](const Json& earlier) { return same_value(earlier, *item); };
        if (!item || !is_unique || std::none_of(items.begin(), items.end(), repeats)) {
            return item;
        }
        wanted.fill = Fill::all;  // Objects without required properties are all alike.
    }
    return std::nullopt;
}

bool Sampler::add_member(const Wanted& wanted, const Conjunction& schemas, const std::string& name,
                         Json& object) {
    Wanted member = wanted;
    member.schemas = schemas_of_member(schemas, name);
    member.owner = wanted.name;
    member.name = name;
    const auto withholds = [&](const Schema* schema) {
        return is_withheld(*schema, rules_.direction);
    };
    if (object.contains(name) || std::ranges::any_of(member.schemas, withholds)) {
        return true;
    }
    std::optional<Json> value = find(member);
    if (value) {
        object[name] = std::move(*value);
    }
    return value.has_value();
}

// A map gets an entry, since an empty one tests nothing; any object gets up to minProperties.
void Sampler::add_unnamed_members(const Wanted& wanted, const Conjunction& schemas, Json& object) {
    const std::optional<Schema> keys = schema_of_keys(schemas);
    const Schema any_key{.types = {Type::string}};
    const size_t least = common_range(schemas, &Schema::property_count).least;
    const size_t count = std::max<size_t>(least, keys && !wanted.recurses ? 1 : 0);
    const size_t attempts = std::min(count, max_members) + attempts_at_unique;
    for (size_t ordinal = 0; object.size() < count && ordinal < attempts; ++ordinal) {
        const auto key =
            find({.schemas = {keys ? &*keys : &any_key}, .ordinal = static_cast<int>(ordinal)});
        if (!key || !add_member(wanted, schemas, key->get<std::string>(), object)) {
            return;
        }
    }
}

bool Sampler::propose_objects(const Wanted& wanted, const Choice& choice, const Acceptor& accept) {
    const Conjunction& schemas = choice.schemas;
    Json lean = Json::object();
    std::vector<std::string> required;
    std::vector<std::string> described;
    for (const auto& [property, tags] : choice.tags) {
        const Conjunction applying = schemas_of_member(schemas, property);
        const auto tag = std::ranges::find_if(
            tags, [&](const std::string& text) { return allows(applying, text); });
        if (tag != tags.end()) {
            lean[property] = *tag;
        }
        required.push_back(property);
    }
    for (const Schema* schema : schemas) {
        std::ranges::copy(schema->required, std::back_inserter(required));
        for (const auto& property : schema->properties) {
            described.push_back(property.first);
        }
    }
    for (const std::string& name : with_dependents(schemas, required)) {
        if (!add_member(wanted, schemas, name, lean)) {
            return false;
        }
    }

    Json full = lean;
    const size_t least = common_range(schemas, &Schema::property_count).least;
    for (const std::string& name : with_dependents(schemas, described)) {
        if (wanted.fill == Fill::all || full.size() < least) {
            add_member(wanted, schemas, name, full);
        }
    }
    add_unnamed_members(wanted, schemas, full);
    if (accept(full)) {
        return true;
    }

    // Some optional properties exclude others: keep each that leaves the object valid.
    for (const auto& [name, value] : full.get_ref<const Json::object_t&>()) {
        if (lean.emplace(name, value).second && !allows(wanted.schemas, lean)) {
            lean.erase(name);
        }
    }
    if (accept(lean)) {
        return true;
    }
    // A `not` may refuse every object that has only the properties that are named.
    return is_realistic() && add_member(wanted, schemas, "other", lean) && accept(std::move(lean));
}

}  // namespace specgate::inline specs
