// Numbers at their bounds, just beyond them, and between their multiples.
#include <cmath>

#include <fmt/format.h>

#include "contracts/cases/variation.h"
#include "contracts/http/names.h"
#include "specs/samples/scalars.h"
#include "specs/schemas/children.h"
#include "specs/schemas/values.h"

namespace specgate::inline contracts {
namespace {

// Beyond this, a bound only spells out a machine type's range, and doubles lose digits.
constexpr long double max_exact = 9'007'199'254'740'991;

Json to_case_number(long double value) {
    if (std::trunc(value) == value) {
        return to_number(value);
    }
    // Fewer digits turn 3 × 0.1 back into 0.3.
    return std::strtod(fmt::format("{:.15g}", static_cast<double>(value)).c_str(), nullptr);
}

struct Side {
    const char* name;
    const char* beyond;
    Bound Schema::*bound;
    int outward;
};

constexpr Side lower{"minimum", "below", &Schema::minimum, -1};
constexpr Side upper{"maximum", "above", &Schema::maximum, 1};

const Bound* tightest(const Conjunction& schemas, const Side& side) {
    const Bound* best = nullptr;
    for (const Schema* schema : schemas) {
        const Bound& bound = schema->*side.bound;
        if (bound.value != nullptr && (best == nullptr || exact(*bound.value) * side.outward <
                                                              exact(*best->value) * side.outward)) {
            best = &bound;
        }
    }
    return best;
}

// 0 where any number will do.
long double step_of(const Conjunction& schemas) {
    for (const Schema* schema : schemas) {
        if (schema->multiple_of != nullptr) {
            return exact(*schema->multiple_of);
        }
    }
    return any_has_type(schemas, Type::integer) ? 1 : 0;
}

// An id or a page that the bounds allow need not exist.
bool do_bounds_say_all(const Site& site) {
    const std::string name = name_of(site.place);
    return !site.has_other_end && !names_an_id(name) && name != "page" && name != "offset";
}

void add_side(const Site& site, const Side& side, std::vector<Variation>& variations) {
    const Bound* bound = tightest(site.schemas, side);
    if (bound == nullptr || std::abs(exact(*bound->value)) > max_exact) {
        return;
    }
    const long double limit = exact(*bound->value);
    const long double grid = step_of(site.schemas);
    // A service may round to cents, or keep only the digits of a float.
    const long double step = grid > 0 ? grid : std::max(0.01L, std::trunc(std::abs(limit) / 1000));
    const long double nearest = grid > 0 ? std::round(limit / grid) * grid : limit;
    const Json edge =
        nearest == limit && std::trunc(limit) != limit ? *bound->value : to_case_number(nearest);
    const Json inside = to_case_number(nearest - step * side.outward);
    const Json outside = to_case_number(nearest + step * side.outward);
    variations.push_back(
        {.name = fmt::format("at {}", side.name),
         .candidates = {edge, inside},
         .is_described = do_bounds_say_all(site) && (grid > 0 || !bound->exclusive)});
    variations.push_back(
        {fmt::format("{} {}", side.beyond, side.name), {edge, outside}, side.name});
}

// The values that code most often forgets, where no bound has a case for them.
void add_inner_values(const Site& site, std::vector<Variation>& variations) {
    const Bound* minimum = tightest(site.schemas, lower);
    if (minimum == nullptr) {
        variations.push_back({"is 0", {0}});
        variations.push_back({"is negative", {-1}});
    }
    if (step_of(site.schemas) == 0 && std::abs(exact(site.value())) < max_exact) {
        const long double whole = std::trunc(exact(site.value()));
        variations.push_back(
            {.name = "with a fraction",
             .candidates = {to_case_number(whole + 0.5L), to_case_number(whole - 0.5L)},
             .is_described = minimum != nullptr && do_bounds_say_all(site)});
    }
}

}  // namespace

void add_number_variations(const Site& site, std::vector<Variation>& variations) {
    add_side(site, lower, variations);
    add_side(site, upper, variations);
    add_inner_values(site, variations);
    const long double value = exact(site.value());
    for (const Schema* schema : site.schemas) {
        if (schema->multiple_of != nullptr && std::abs(value) < max_exact) {
            const bool is_whole = any_has_type(site.schemas, Type::integer);
            const long double offset = is_whole ? 1 : exact(*schema->multiple_of) / 2;
            variations.push_back({"not a multiple",
                                  {to_case_number(value + offset), to_case_number(value - offset)},
                                  "multipleOf"});
            return;
        }
    }
}

}  // namespace specgate::inline contracts
