#include "assertions/model/accepted_numbers.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "assertions/model/folding.h"

namespace specgate::inline assertions {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int first_status = 100;
constexpr int last_status = 599;

bool compares_with_numbers(const Claim& claim) {
    if (is_compound(claim)) {
        return std::ranges::all_of(claim.parts, compares_with_numbers);
    }
    const bool compares =
        is_bound(claim) || claim.relation == Relation::equal || claim.relation == Relation::near;
    return compares && number_of(claim.expected);
}

// The numbers at which a claim's answer can change.
void collect_edges(const Claim& claim, std::vector<double>& edges) {
    for (const Claim& part : claim.parts) {
        collect_edges(part, edges);
    }
    if (const std::optional<double> expected = number_of(claim.expected)) {
        edges.push_back(rounded(*expected - claim.tolerance));
        edges.push_back(rounded(*expected + claim.tolerance));
    }
}

bool is_count(const Term& subject) {
    return is_operation(subject, op::length) || is_operation(subject, op::status) ||
           (is_member(subject) && subject->text.ends_with("count"));
}

// A number at each edge and on both sides of it: between those, no answer changes.
std::vector<double> probes_around(const std::vector<double>& edges, const Term& subject) {
    std::vector<double> probes = {0};
    for (const double edge : edges) {
        if (is_count(subject)) {
            probes.insert(probes.end(),
                          {std::ceil(edge) - 1, std::floor(edge), std::floor(edge) + 1});
        } else {
            probes.insert(probes.end(),
                          {std::nextafter(edge, -infinity), edge, std::nextafter(edge, infinity)});
        }
    }
    if (is_count(subject) || is_operation(subject, op::duration)) {
        std::erase_if(probes, [](double probe) { return probe < 0; });
    }
    return probes;
}

bool holds(const Claim& claim, double value) {
    const double expected = number_of(claim.expected).value_or(0);
    switch (claim.relation) {
        case Relation::below: return value < expected;
        case Relation::at_most: return value <= expected;
        default:
            return value >= rounded(expected - claim.tolerance) &&
                   value <= rounded(expected + claim.tolerance);
    }
}

}  // namespace

bool is_numeric(const Claim& claim) {
    return compares_with_numbers(claim) && has_one_subject(claim);
}

bool accepts(const Claim& claim, double value) {
    const auto accepts_value = [&](const Claim& part) { return accepts(part, value); };
    switch (claim.relation) {
        case Relation::all_of: return std::ranges::all_of(claim.parts, accepts_value);
        case Relation::any_of: return std::ranges::any_of(claim.parts, accepts_value);
        default: return holds(claim, value) != claim.negated;
    }
}

bool accepts_no_more_than(const Claim& claim, const Claim& other) {
    std::vector<double> edges;
    collect_edges(claim, edges);
    collect_edges(other, edges);
    return std::ranges::all_of(probes_around(edges, claim.subject), [&](double probe) {
        return !accepts(claim, probe) || accepts(other, probe);
    });
}

std::vector<int> newly_accepted_statuses(const Claim& before, const Claim& after) {
    std::vector<int> statuses;
    for (int status = first_status; status <= last_status; ++status) {
        if (accepts(after, status) && !accepts(before, status)) {
            statuses.push_back(status);
        }
    }
    return statuses;
}

std::optional<double> upper_limit_of(const Claim& claim) {
    if (accepts(claim, std::numeric_limits<double>::max())) {
        return std::nullopt;
    }
    std::vector<double> edges;
    collect_edges(claim, edges);
    std::ranges::sort(edges, std::greater());
    const auto limit = std::ranges::find_if(edges, [&](double edge) {
        return accepts(claim, edge) || accepts(claim, std::nextafter(edge, -infinity));
    });
    return limit == edges.end() ? std::nullopt : std::optional(*limit);
}

}  // namespace specgate::inline assertions
