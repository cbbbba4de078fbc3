#include "specs/compare/shape.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/samples/scalars.h"
#include "specs/schemas/formats.h"
#include "specs/schemas/values.h"

namespace specgate::inline specs {
namespace {

// `inward` is 1 for a lower edge, and -1 for an upper one.
void tighten(Edge& edge, Edge other, int inward) {
    if (other.value * inward > edge.value * inward ||
        (other.value == edge.value && other.is_open)) {
        edge = other;
    }
}

void tighten(Edge& edge, const Bound& bound, int inward) {
    if (bound.value != nullptr) {
        tighten(edge, Edge{exact(*bound.value), bound.exclusive}, inward);
    }
}

}  // namespace

Interval interval_of(const Shape& shape) {
    constexpr auto infinity = std::numeric_limits<long double>::infinity();
    Edge least{-infinity};
    Edge most{infinity};
    for (const Schema* part : shape.parts) {
        tighten(least, part->minimum, 1);
        tighten(most, part->maximum, -1);
        if (const auto range = range_of_format(part->format)) {
            tighten(least, Edge{range->least}, 1);
            tighten(most, Edge{range->most}, -1);
        }
    }
    if (!has_only_integers(shape)) {
        return {least, most};
    }
    return {{least.is_open ? std::floor(least.value) + 1 : std::ceil(least.value)},
            {most.is_open ? std::ceil(most.value) - 1 : std::floor(most.value)}};
}

bool is_empty(const Interval& interval) {
    const auto& [least, most] = interval;
    return least.value > most.value ||
           (least.value == most.value && (least.is_open || most.is_open));
}

bool has_only_integers(const Shape& shape) {
    return std::ranges::any_of(shape.parts, [](const Schema* part) {
        return (!part->types.empty() && std::ranges::count(part->types, Type::number) == 0) ||
               (part->multiple_of != nullptr && has_type(*part->multiple_of, Type::integer));
    });
}

bool is_empty(const Shape& shape) {
    if (shape.type == Type::number) {
        return is_empty(interval_of(shape));
    }
    auto count = &Schema::length;
    if (shape.type != Type::string) {
        count = shape.type == Type::array ? &Schema::item_count : &Schema::property_count;
    }
    const CountRange range = common_range(shape.parts, count);
    return range.least > range.most;
}

Type kind_of(const Json& value) {
    for (const Type type : {Type::boolean, Type::number, Type::string, Type::array, Type::object}) {
        if (has_type(value, type)) {
            return type;
        }
    }
    return Type::null;
}

std::vector<const Schema*> rivals_of(const Shape& shape) {
    std::vector<const Schema*> rivals;
    for (const Branch& branch : shape.branches) {
        if (branch.is_exclusive) {
            std::ranges::remove_copy(branch.owner->one_of, std::back_inserter(rivals),
                                     branch.chosen);
        }
    }
    return rivals;
}

std::string label_of(const Shape& shape) {
    if (shape.tag != nullptr && !shape.tag->properties.empty()) {
        return plain_text(shape.tag->properties.begin()->second->enumeration->front());
    }
    std::string label;
    for (const Branch& branch : shape.branches) {
        const std::string name = referenced_name(*branch.chosen);
        label = name.empty() ? label : name;
    }
    return label;
}

std::string referenced_name(const Schema& schema) {
    const Node reference = schema.source["$ref"];
    const std::string target = reference.is_text() ? reference.text() : "";
    return target.substr(target.find_last_of("/#") + 1);
}

}  // namespace specgate::inline specs
