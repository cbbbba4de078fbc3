#include "specs/samples/sample.h"

#include <algorithm>

#include "specs/documents/json_text.h"
#include "specs/samples/sampler.h"
#include "specs/schemas/content.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline specs {
namespace {

constexpr size_t max_depth = 40;
constexpr size_t max_steps = 20'000;

// A large value costs steps too, which bounds its size at about 10 MB.
constexpr size_t bytes_for_each_step = 512;

// Beyond these, optional properties are left out: large specs link everything to everything.
constexpr size_t max_filled_depth = 4;
constexpr size_t max_filled_steps = 2'000;

size_t size_of(const Json& value) {
    size_t size = value.is_string() ? value.get_ref<const std::string&>().size() : 1;
    if (value.is_structured()) {
        for (const Json& child : value) {
            size += sizeof(Json) + size_of(child);
        }
    }
    return size;
}

bool admits(const Schema& schema, Type type) {
    const auto is_listed = [&](Type listed) {
        return listed == type || (listed == Type::number && type == Type::integer);
    };
    return schema.types.empty() || std::ranges::any_of(schema.types, is_listed) ||
           (type == Type::null && schema.nullable);
}

// The type that a schema's other keywords speak of.
Type evident_type(const Conjunction& schemas) {
    for (const Schema* schema : schemas) {
        if (!schema->properties.empty() || !schema->required.empty() ||
            schema->additional_properties != nullptr) {
            return Type::object;
        }
        if (schema->items != nullptr || !schema->prefix_items.empty()) {
            return Type::array;
        }
        if (schema->minimum.value != nullptr || schema->maximum.value != nullptr) {
            return Type::number;
        }
    }
    return Type::string;
}

std::vector<Type> types_to_try(const Conjunction& schemas) {
    std::vector<Type> types{Type::string, Type::number, Type::integer, Type::boolean,
                            Type::object, Type::array,  Type::null};
    std::stable_partition(types.begin(), types.end(),
                          [evident = evident_type(schemas)](Type type) { return type == evident; });
    for (const Schema* schema : schemas) {
        std::erase_if(types, [&](Type type) { return !admits(*schema, type); });
    }
    return types;
}

// Null comes last, since a value tests more.
std::vector<const Schema*> in_trial_order(std::vector<const Schema*> branches) {
    std::stable_partition(branches.begin(), branches.end(), [](const Schema* branch) {
        return branch->types != std::vector{Type::null};
    });
    return branches;
}

// Each way to satisfy the schema's own alternatives, as the schemas that it adds.
std::vector<Conjunction> options_of(const Schema& schema) {
    std::vector<Conjunction> options{{}};
    for (const auto* branches : {&schema.one_of, &schema.any_of}) {
        std::vector<Conjunction> extended;
        for (const Schema* branch : in_trial_order(*branches)) {
            for (const Conjunction& option : options) {
                extended.emplace_back(option).push_back(branch);
            }
        }
        options = branches->empty() ? options : extended;
    }
    if (schema.condition != nullptr) {
        for (size_t index = 0, count = options.size(); index < count; ++index) {
            options.push_back(options[index]);
            options[index].insert(options[index].end(), {schema.condition, schema.then_schema});
            options.back().push_back(schema.else_schema);
        }
    }
    return options;
}

// The tags that would name a schema among `chosen`. Without any, the branches tag themselves.
std::vector<std::string> tags_for(const Discriminator& discriminator, const Conjunction& chosen) {
    std::vector<std::string> tags;
    for (const Schema* schema : chosen) {
        if (!discriminator.targets.contains(schema)) {
            continue;
        }
        for (const auto& [tag, target] : discriminator.mapping) {
            if (target == schema) {
                tags.push_back(tag);
            }
        }
    }
    return tags;
}

std::vector<const Json*> written_values(const Conjunction& schemas) {
    std::vector<const Json*> values;
    for (const Schema* schema : schemas) {
        for (const Node& example : schema->examples) {
            values.push_back(&example.value());
        }
        if (schema->default_value) {
            values.push_back(&schema->default_value.value());
        }
    }
    return values;
}

bool propose_from(const std::vector<const Json*>& values, size_t first, const Acceptor& accept) {
    for (size_t index = first; index < values.size(); ++index) {
        if (!values[index]->is_null() && accept(*values[index])) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::optional<Json> sample(const Schema& schema, const SampleRules& rules) {
    return sample(Conjunction{&schema}, rules);
}

std::optional<Json> sample(const Conjunction& schemas, const SampleRules& rules) {
    return Sampler(rules).find({schemas, std::string(rules.name), rules.fill, rules.ordinal});
}

bool Sampler::allows(const Conjunction& schemas, const Json& value) const {
    return std::ranges::all_of(schemas, [&](const Schema* schema) {
        return is_valid(*schema, value,
                        {.direction = rules_.direction,
                         .dynamic_anchors = &dynamic_anchors_,
                         .checks_content = rules_.writes_content});
    });
}

std::optional<Json> Sampler::find(Wanted wanted) {
    const Schema* identity = wanted.schemas.empty() ? nullptr : wanted.schemas.front();
    const auto repeats = identity != nullptr ? std::ranges::count(ancestors_, identity) : 0;
    if (repeats > 1 || ancestors_.size() > max_depth) {
        return std::nullopt;
    }
    wanted.recurses = wanted.recurses || repeats > 0;
    if (wanted.recurses || ancestors_.size() > max_filled_depth || steps_ > max_filled_steps) {
        wanted.fill = Fill::required;
    }

    std::optional<Json> found;
    const Acceptor accept = [&](Json candidate) {
        if (allows(wanted.schemas, candidate)) {
            found = std::move(candidate);
        }
        return found.has_value();
    };
    const size_t steps_before = steps_;
    const SchemasByName outer_anchors = dynamic_anchors_;
    Choice choice;
    for (const Schema* schema : wanted.schemas) {
        include(*schema, choice.schemas);
    }
    ancestors_.push_back(identity);
    const bool is_found = (wanted.recurses && accept(nullptr)) ||
                          (is_realistic() && propose_whole_examples(wanted, accept)) ||
                          choose(wanted, choice, accept);
    if (!is_found) {
        accept(nullptr);
    }
    steps_ = std::max(steps_, steps_before + (found ? size_of(*found) / bytes_for_each_step : 0));
    ancestors_.pop_back();
    dynamic_anchors_ = outer_anchors;
    return found;
}

bool Sampler::choose(const Wanted& wanted, Choice choice, const Acceptor& accept) {
    if (choice.settled == choice.schemas.size()) {
        return ++steps_ < max_steps && propose(wanted, choice, accept);
    }
    const Schema& schema = *choice.schemas[choice.settled++];
    std::vector<Conjunction> options = options_of(schema);
    const bool is_parent = schema.discriminator && options.front().empty();
    if (is_parent && tags_for(*schema.discriminator, choice.schemas).empty()) {
        for (const auto& [tag, heir] : schema.discriminator->mapping) {
            options.insert(options.end() - 1, {heir});
        }
    }
    if (is_realistic() && !rules_.uses_examples) {
        const auto first = static_cast<std::ptrdiff_t>(turn_of(wanted) % options.size());
        std::rotate(options.begin(), options.begin() + first, options.end());
    }
    for (Conjunction& option : options) {
        std::erase(option, nullptr);
        Choice next = choice;
        for (const Schema* added : option) {
            include(*added, next.schemas);
        }
        if (schema.discriminator) {
            std::ranges::copy(tags_for(*schema.discriminator, next.schemas),
                              std::back_inserter(next.tags[schema.discriminator->property]));
        }
        if (steps_ < max_steps && choose(wanted, std::move(next), accept)) {
            return true;
        }
    }
    return false;
}

bool Sampler::propose(const Wanted& wanted, const Choice& choice, const Acceptor& accept) {
    // An example of an object has the properties that it has, whichever were asked for.
    std::vector<const Json*> written;
    std::vector<const Json*> last_resorts;
    for (const Json* value :
         written_values(rules_.uses_examples ? choice.schemas : Conjunction())) {
        (value->is_primitive() && !plain_text(*value).empty() ? written : last_resorts)
            .push_back(value);
    }
    for (const Schema* schema : choice.schemas) {
        if (schema->constant != nullptr) {
            return accept(*schema->constant);
        }
        if (schema->enumeration != nullptr) {
            for (const Json& value : *schema->enumeration) {
                written.push_back(&value);
            }
            const size_t first = is_realistic()
                                     ? turn_of(wanted) % std::max<size_t>(written.size(), 1)
                                     : wanted.ordinal;
            return propose_from(written, first, accept) || propose_from(written, 0, accept);
        }
    }
    const auto propose_as = [&](Type type) { return propose_type(wanted, choice, type, accept); };
    return propose_from(written, wanted.ordinal, accept) ||
           std::ranges::any_of(types_to_try(choice.schemas), propose_as) ||
           propose_from(last_resorts, 0, accept);
}

bool Sampler::propose_content(const Wanted& wanted, const Conjunction& schemas,
                              const Acceptor& accept) {
    return std::ranges::any_of(schemas, [&](const Schema* schema) {
        std::optional<Json> document = Json::object();
        if (schema->content_schema != nullptr) {
            document = find({{schema->content_schema}, wanted.name, wanted.fill, wanted.ordinal});
        }
        const bool has_content =
            !schema->content_media_type.empty() || !schema->content_encoding.empty();
        return has_content && document && accept(encode_content(*schema, compact_json(*document)));
    });
}

bool Sampler::propose_type(const Wanted& wanted, const Choice& choice, Type type,
                           const Acceptor& accept) {
    const Conjunction& schemas = choice.schemas;
    if (type == Type::string && rules_.writes_content && propose_content(wanted, schemas, accept)) {
        return true;
    }
    if (is_realistic() && propose_believable(wanted, schemas, type, accept)) {
        return true;
    }
    switch (type) {
        case Type::null: return accept(nullptr);
        case Type::boolean: return accept(wanted.ordinal % 2 == 0) || accept(false);
        case Type::integer:
        case Type::number: return propose_numbers(schemas, type, wanted.ordinal, accept);
        case Type::string:
            return propose_texts(schemas, wanted.name, rules_.variant + wanted.ordinal, accept);
        case Type::array: return propose_lists(wanted, schemas, accept);
        case Type::object: return propose_objects(wanted, choice, accept);
    }
    return false;
}

}  // namespace specgate::inline specs
