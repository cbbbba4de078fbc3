// What the sampler does differently for a mock's answers.
#include <algorithm>
#include <cmath>

#include "specs/samples/realism.h"
#include "specs/samples/sampler.h"
#include "specs/schemas/children.h"
#include "specs/schemas/formats.h"

namespace specgate::inline specs {

const Schema* find_exemplified(const Schema* schema) {
    constexpr int max_hops = 20;
    for (int hops = 0; schema != nullptr && hops < max_hops; schema = schema->reference, ++hops) {
        if (!schema->examples.empty()) {
            return schema;
        }
    }
    return nullptr;
}

std::uint32_t Sampler::pick_of(const Wanted& wanted) const {
    return rules_.seed + static_cast<std::uint32_t>(wanted.ordinal);
}

// Which enum value, truth value or branch comes first. The spec's first is the usual one, so the
// seed has a say only where the spec's examples have none.
size_t Sampler::turn_of(const Wanted& wanted) const {
    return rules_.uses_examples ? static_cast<size_t>(wanted.ordinal) : pick_of(wanted);
}

bool Sampler::propose_whole_examples(const Wanted& wanted, const Acceptor& accept) const {
    const Schema* owner = rules_.uses_examples && wanted.schemas.size() == 1
                              ? find_exemplified(wanted.schemas[0])
                              : nullptr;
    const auto index = static_cast<size_t>(wanted.ordinal);
    return owner != nullptr && index < owner->examples.size() &&
           accept(owner->examples[index].value());
}

bool Sampler::propose_believable(const Wanted& wanted, const Conjunction& schemas, Type type,
                                 const Acceptor& accept) const {
    const std::string format = format_of(schemas);
    const SampleSubject subject{wanted.name, wanted.owner, format, pick_of(wanted)};
    if (type == Type::boolean) {
        return accept(turn_of(wanted) % 2 == 0);
    }
    if (type == Type::integer || type == Type::number) {
        return std::ranges::any_of(believable_numbers(subject), [&](double number) {
            const bool is_whole = std::trunc(number) == number;
            return accept(is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number));
        });
    }
    if (type != Type::string) {
        return false;
    }
    // A short field wants the code, as a "country" of two letters does.
    const std::string code = wanted.name + " code";
    const auto is_accepted = [&](const std::string& text) { return accept(text); };
    const bool has_pattern = std::ranges::any_of(
        schemas, [](const Schema* schema) { return schema->pattern.has_value(); });
    return std::ranges::any_of(believable_texts(subject), is_accepted) ||
           std::ranges::any_of(believable_texts({code, "", format, subject.pick}), is_accepted) ||
           (has_pattern && propose_texts(schemas, wanted.name,
                                         few_variants + static_cast<int>(subject.pick), accept));
}

// As the evaluator does, let the outermost resource that has a $dynamicAnchor say what it means.
void Sampler::include(const Schema& schema, Conjunction& conjunction) {
    if (!is_realistic()) {
        add_conjuncts(schema, conjunction);
        return;
    }
    if (std::ranges::find(conjunction, &schema) != conjunction.end()) {
        return;
    }
    conjunction.push_back(&schema);
    if (schema.resource_anchors != nullptr) {
        dynamic_anchors_.insert(schema.resource_anchors->begin(), schema.resource_anchors->end());
    }
    const auto bound = dynamic_anchors_.find(schema.dynamic_anchor);
    if (const Schema* target = bound != dynamic_anchors_.end() ? bound->second : schema.reference) {
        include(*target, conjunction);
    }
    for (const Schema* part : schema.all_of) {
        include(*part, conjunction);
    }
}

}  // namespace specgate::inline specs
