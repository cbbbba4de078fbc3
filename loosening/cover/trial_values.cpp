// The values on which two claims, or two versions of a schema, can differ.
#include <algorithm>
#include <cmath>

#include "loosening/cover/promise.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"

namespace specgate::inline loosening {
namespace {

constexpr double far_away = 1e15;

void collect_leaves(const Claim& claim, std::vector<Claim>& leaves) {
    for (const Claim& part : claim.parts) {
        collect_leaves(part, leaves);
    }
    if (!is_compound(claim) && claim.subject) {
        leaves.push_back(claim);
    }
}

class TrialList {
public:
    TrialList(Aspect aspect, const Conjunction& schemas)
        : aspect_(aspect),
          is_whole_(aspect == Aspect::size || !any_has_type(schemas, Type::number)) {}

    void add(const Json& value, const std::string& wording = "") {
        const bool is_impossible =
            aspect_ == Aspect::size && !(value.is_number_integer() && value >= 0);
        if (!value.is_null() && !is_impossible &&
            std::ranges::count(values_, value, &TrialValue::value) == 0) {
            const std::string prefix = aspect_ == Aspect::size ? "of size " : "";
            values_.push_back(
                {value, aspect_, wording.empty() ? prefix + describe_value(value) : wording});
        }
    }

    void add_around(double edge) {
        const double step =
            is_whole_ && edge == std::floor(edge) ? 1 : std::max(std::abs(edge), 1.0) * 1e-6;
        for (const double number : {edge, edge - step, edge + step}) {
            add(json_number(number));
        }
    }

    void add_named_by(const Claim& claim) {
        const std::optional<Json> expected = json_of(claim.expected);
        if (expected && expected->is_number()) {
            add_around(expected->get<double>() - claim.tolerance);
            add_around(expected->get<double>() + claim.tolerance);
            add(json_number(far_away), "arbitrarily large");
            add(json_number(-far_away), "arbitrarily small");
        } else if (expected && expected->is_boolean()) {
            add(true);
            add(false);
        } else if (expected && claim.relation != Relation::matches) {
            add(*expected);
        }
        if (expected && expected->is_string()) {
            add("~ unlisted ~", "any other text");
        }
    }

    void add_limits_of(const Schema& schema) {
        for (const Bound& bound : {schema.minimum, schema.maximum}) {
            if (bound.value != nullptr && aspect_ == Aspect::value) {
                add_around(bound.value->get<double>());
            }
        }
        for (const size_t size : {schema.length.least, schema.length.most, schema.item_count.least,
                                  schema.item_count.most}) {
            if (size != SIZE_MAX && aspect_ == Aspect::size) {
                add_around(static_cast<double>(size));
            }
        }
    }

    std::vector<TrialValue> take() { return std::move(values_); }

private:
    Aspect aspect_;
    bool is_whole_;
    std::vector<TrialValue> values_;
};

std::vector<TrialValue> one_of_each_type() {
    return {{"text", Aspect::type, "a string"},        {1, Aspect::type, "an integer"},
            {1.5, Aspect::type, "a fraction"},         {true, Aspect::type, "a boolean"},
            {Json::array(), Aspect::type, "an array"}, {Json::object(), Aspect::type, "an object"}};
}

bool is_about(Aspect aspect, const Claim& leaf) {
    return read_of(leaf.subject).aspect == aspect ||
           (aspect == Aspect::type && leaf.relation == Relation::instance_of);
}

}  // namespace

std::vector<TrialValue> trial_values_for(const Claim& before, const Claim& after,
                                         const Promise& base, const Promise& head) {
    std::vector<Claim> leaves;
    collect_leaves(before, leaves);
    const auto claims = [&](Aspect aspect) {
        return std::ranges::any_of(leaves,
                                   [&](const Claim& leaf) { return is_about(aspect, leaf); });
    };
    if (claims(Aspect::type)) {
        return one_of_each_type();
    }
    TrialList list(claims(Aspect::size) ? Aspect::size : Aspect::value, schemas_of(head));
    collect_leaves(after, leaves);
    for (const Claim& leaf : leaves) {
        if (is_same_place(read_of(leaf.subject).place, base.place) &&
            !is_about(Aspect::type, leaf)) {
            list.add_named_by(leaf);
        }
    }
    for (const Promise* promise : {&base, &head}) {
        for (const Json& value : listed_values_of(*promise)) {
            list.add(value);
        }
        for (const Schema* schema : schemas_of(*promise)) {
            list.add_limits_of(*schema);
        }
    }
    return list.take();
}

}  // namespace specgate::inline loosening
