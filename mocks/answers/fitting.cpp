#include "mocks/answers/fitting.h"

#include <algorithm>
#include <functional>

#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"

namespace specgate::mocks {
namespace {

constexpr int max_rounds = 1000;
constexpr int max_mendings_of_a_place = 3;

// Is given the schemas that may apply to an object, and those of one member.
using Sieve = std::function<bool(const Conjunction& object, const Conjunction& member)>;

Json sifted(const Json& value, const Conjunction& schemas, const Sieve& keeps) {
    if (value.is_primitive() || schemas.empty()) {
        return value;
    }
    const Conjunction possible = with_alternatives(schemas);
    Json kept(value.type());
    for (const auto& child : value.items()) {
        if (value.is_array()) {
            kept.push_back(sifted(child.value(), schemas_of_item(possible, kept.size()), keeps));
        } else if (const Conjunction own = schemas_of_member(possible, child.key());
                   keeps(possible, own)) {
            kept[child.key()] = sifted(child.value(), own, keeps);
        }
    }
    return kept;
}

bool travels(const Conjunction& schemas, Direction direction) {
    return std::ranges::none_of(
        schemas, [&](const Schema* schema) { return is_withheld(*schema, direction); });
}

// Whether every property that an object is meant to have is named here.
bool names_all(const Conjunction& schemas) {
    const auto hides_some = [](const Schema* schema) {
        return schema->discriminator || schema->condition != nullptr ||
               !schema->dependent_schemas.empty() || !schema->dynamic_anchor.empty() ||
               std::ranges::any_of(schema->required, [&](const std::string& name) {
                   return schema->all_of.empty() && !schema->properties.empty() &&
                          !schema->properties.contains(name);
               });
    };
    const auto names_some = [](const Schema* schema) { return !schema->properties.empty(); };
    return std::ranges::any_of(schemas, names_some) && std::ranges::none_of(schemas, hides_some);
}

class Mender {
public:
    Mender(const Schema& schema, const SampleRules& rules) : schema_(schema), rules_(rules) {}

    // Returns false where it sees no way.
    bool mend(const Mismatch& mismatch, Json& value) {
        const Json::json_pointer place(mismatch.pointer);
        if (place.empty() ||
            ++mendings_[mismatch.pointer + mismatch.keyword] > max_mendings_of_a_place) {
            return false;
        }
        Json& parent = value[place.parent_pointer()];
        if (parent.is_array()) {
            mendings_.erase(mismatch.pointer + mismatch.keyword);
            parent.erase(std::stoul(place.back()));
        } else if (parent.erase(place.back()) == 0) {
            parent[place.back()] = make_up(mismatch, place.back());
        }
        return true;
    }

private:
    Json make_up(const Mismatch& mismatch, const std::string& name) {
        if (!model_) {
            model_ = sample(schema_, rules_).value_or(nullptr);
        }
        if (const Json* known = find_at(*model_, mismatch.pointer)) {
            return *known;
        }
        // Each item of a list gets a value of its own.
        SampleRules rules = rules_;
        rules.name = name;
        rules.ordinal = static_cast<int>(mendings_.size()) + 1;
        const Conjunction own = schemas_at(&schema_, mismatch.pointer);
        return sample(own.empty() ? own : Conjunction{own[0]}, rules).value_or(nullptr);
    }

    const Schema& schema_;
    SampleRules rules_;
    std::optional<Json> model_;
    std::map<std::string, int> mendings_;
};

}  // namespace

Json described_part(const Json& value, const Conjunction& schemas) {
    return sifted(value, schemas, [](const Conjunction& object, const Conjunction& member) {
        return member.empty() ? !names_all(object) : travels(member, Direction::response);
    });
}

Json travelling_part(const Json& value, const Conjunction& schemas, Direction direction) {
    return sifted(value, schemas, [&](const Conjunction& /*object*/, const Conjunction& member) {
        return travels(member, direction);
    });
}

std::optional<Json> fit_to(const Json& value, const Conjunction& schemas,
                           const SampleRules& rules) {
    const Schema whole{.all_of = schemas};
    Json fitted = described_part(value, schemas);
    Mender mender(whole, rules);
    for (int round = 0; round < max_rounds; ++round) {
        const std::vector<Mismatch> mismatches = evaluate(whole, fitted, {Direction::response});
        if (mismatches.empty()) {
            return fitted;
        }
        if (!mender.mend(mismatches.front(), fitted)) {
            break;
        }
    }
    return std::nullopt;
}

}  // namespace specgate::mocks
