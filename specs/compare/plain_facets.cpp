// Bounds, counts, patterns and formats.
#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "specs/compare/facets.h"
#include "specs/compare/inclusion.h"
#include "specs/compare/pattern_inclusion.h"
#include "specs/compare/slots.h"
#include "specs/documents/json_text.h"
#include "specs/samples/scalars.h"
#include "specs/schemas/formats.h"
#include "specs/schemas/values.h"

namespace specgate::inline specs {
namespace {

bool take_integer(const Schema& from, Schema& to) {
    to.types = {Type::integer};
    return !from.types.empty() && std::ranges::count(from.types, Type::number) == 0;
}

bool is_integer(const Shape& shape, const Schema& /*demand*/, Inclusion& /*inclusion*/) {
    const Interval interval = interval_of(shape);
    return has_only_integers(shape) || (interval.least.value == interval.most.value &&
                                        std::trunc(interval.least.value) == interval.least.value);
}

// `inward` is 1 for a minimum, and -1 for a maximum.
template <Bound Schema::*bound, int inward>
struct Limit {
    static bool take(const Schema& from, Schema& to) {
        to.*bound = from.*bound;
        return (from.*bound).value != nullptr;
    }

    static bool is_met(const Shape& shape, const Schema& demand, Inclusion& /*inclusion*/) {
        const Edge edge = inward > 0 ? interval_of(shape).least : interval_of(shape).most;
        const long double limit = exact(*(demand.*bound).value);
        return edge.value == limit ? edge.is_open || !(demand.*bound).exclusive
                                   : edge.value * inward > limit * inward;
    }

    static std::string describe(const Schema& schema) {
        return std::string((schema.*bound).exclusive ? "exclusive " : "") +
               (inward > 0 ? "minimum " : "maximum ") + compact_json(*(schema.*bound).value);
    }
};

template <typename Row>
Facet row(std::string_view keyword) {
    return {keyword, Type::number, Row::take, Row::is_met, Row::describe};
}

bool take_step(const Schema& from, Schema& to) {
    to.multiple_of = from.multiple_of;
    return from.multiple_of != nullptr;
}

bool keeps_step(const Shape& shape, const Schema& demand, Inclusion& /*inclusion*/) {
    const auto has_coarser_step = [&](const Schema* part) {
        return part->multiple_of != nullptr && is_multiple(*part->multiple_of, *demand.multiple_of);
    };
    return std::ranges::any_of(shape.parts, has_coarser_step) ||
           (has_only_integers(shape) && is_multiple(1, *demand.multiple_of));
}

bool take_number_format(const Schema& from, Schema& to) {
    to.format = from.format;
    return range_of_format(from.format).has_value();
}

bool fits_number_format(const Shape& shape, const Schema& demand, Inclusion& /*inclusion*/) {
    const Interval interval = interval_of(shape);
    const NumberRange range = range_of_format(demand.format).value_or(NumberRange());
    return range.least <= interval.least.value && interval.most.value <= range.most;
}

template <CountRange Schema::*count>
struct Count {
    static bool take_least(const Schema& from, Schema& to) {
        (to.*count).least = (from.*count).least;
        return (from.*count).least > 0;
    }

    static bool take_most(const Schema& from, Schema& to) {
        (to.*count).most = (from.*count).most;
        return (from.*count).most < SIZE_MAX;
    }

    static bool has_enough(const Shape& shape, const Schema& demand, Inclusion& /*inclusion*/) {
        return common_range(shape.parts, count).least >= (demand.*count).least;
    }

    static bool has_few_enough(const Shape& shape, const Schema& demand, Inclusion& /*inclusion*/) {
        return common_range(shape.parts, count).most <= (demand.*count).most;
    }
};

bool take_pattern(const Schema& from, Schema& to) {
    to.pattern = from.pattern;
    return from.pattern.has_value();
}

bool keeps_pattern(const Shape& shape, const Schema& demand, Inclusion& /*inclusion*/) {
    const auto implies = [&](const Schema* part) {
        return part->pattern &&
               compare_patterns(part->pattern->source(), demand.pattern->source()).is_included;
    };
    return std::ranges::any_of(shape.parts, implies) ||
           compare_patterns("", demand.pattern->source()).is_included;
}

bool take_text_format(const Schema& from, Schema& to) {
    to.format = from.format;
    return is_checked_format(from.format);
}

bool keeps_text_format(const Shape& shape, const Schema& demand, Inclusion& /*inclusion*/) {
    return std::ranges::any_of(shape.parts, [&](const Schema* part) {
        return part->format == demand.format ||
               (part->format == "uri" && demand.format == "uri-reference") ||
               (part->format == "uuid4" && demand.format == "uuid") ||
               (part->content_encoding == "base64" && demand.format == "byte");
    });
}

bool take_unique(const Schema& from, Schema& to) {
    to.unique_items = from.unique_items;
    return from.unique_items;
}

bool is_unique(const Shape& shape, const Schema& /*demand*/, Inclusion& /*inclusion*/) {
    return std::ranges::any_of(shape.parts, &Schema::unique_items) ||
           common_range(shape.parts, &Schema::item_count).most <= 1;
}

bool take_dependents(const Schema& from, Schema& to) {
    to.dependent_required = from.dependent_required;
    return !from.dependent_required.empty();
}

bool needs_beside(const Shape& shape, const std::string& trigger, const std::string& name) {
    return std::ranges::any_of(shape.parts, [&](const Schema* part) {
        const auto needed = part->dependent_required.find(trigger);
        return needed != part->dependent_required.end() &&
               std::ranges::count(needed->second, name) > 0;
    });
}

bool keeps_dependents(const Shape& shape, const Schema& demand, Inclusion& inclusion) {
    for (const auto& [trigger, names] : demand.dependent_required) {
        for (const std::string& name : names) {
            if (find_requirer(shape, name, inclusion.sets().rules().direction) == nullptr &&
                !needs_beside(shape, trigger, name)) {
                return false;
            }
        }
    }
    return true;
}

std::string describe_dependents(const Schema& schema) {
    return "dependentRequired " + compact_json(schema.dependent_required);
}

}  // namespace

std::vector<Facet> plain_facets() {
    using Length = Count<&Schema::length>;
    using Items = Count<&Schema::item_count>;
    using Keys = Count<&Schema::property_count>;
    return {
        {"type", Type::number, take_integer, is_integer},
        row<Limit<&Schema::minimum, 1>>("minimum"),
        row<Limit<&Schema::maximum, -1>>("maximum"),
        {"multipleOf", Type::number, take_step, keeps_step},
        {"format", Type::number, take_number_format, fits_number_format},
        {"minLength", Type::string, Length::take_least, Length::has_enough},
        {"maxLength", Type::string, Length::take_most, Length::has_few_enough},
        {"pattern", Type::string, take_pattern, keeps_pattern},
        {"format", Type::string, take_text_format, keeps_text_format},
        {"minItems", Type::array, Items::take_least, Items::has_enough},
        {"maxItems", Type::array, Items::take_most, Items::has_few_enough},
        {"uniqueItems", Type::array, take_unique, is_unique},
        {"minProperties", Type::object, Keys::take_least, Keys::has_enough},
        {"maxProperties", Type::object, Keys::take_most, Keys::has_few_enough},
        {"dependentRequired", Type::object, take_dependents, keeps_dependents, describe_dependents},
    };
}

}  // namespace specgate::inline specs
