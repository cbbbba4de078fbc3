#include "specs/diff/scheme_renames.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "support/text.h"

namespace specgate::inline specs {
namespace {

using Succession = std::pair<std::string, std::string>;  // An old name, and a new one.

// Those of the operation's schemes whose names the other version does not define.
std::vector<const SecurityScheme*> unknown_to(const Api& other, const Operation& operation) {
    std::vector<const SecurityScheme*> unknown;
    for (const SecurityRequirement& requirement : operation.security) {
        for (const SecurityScheme& scheme : requirement) {
            if (std::ranges::count(other.scheme_names, scheme.name) == 0) {
                unknown.push_back(&scheme);
            }
        }
    }
    return unknown;
}

// An operation with several such schemes says less about each than one with a single one.
void add_votes(const std::vector<const SecurityScheme*>& gone,
               const std::vector<const SecurityScheme*>& come,
               std::map<Succession, double>& votes) {
    for (const SecurityScheme* was : gone) {
        for (const SecurityScheme* is : come) {
            if (wire_form_of(*was) == wire_form_of(*is)) {
                const int likeness = 1 + static_cast<int>(was->scopes == is->scopes) +
                                     static_cast<int>(was->flows == is->flows);
                votes[{was->name, is->name}] +=
                    likeness / static_cast<double>(gone.size() * come.size());
            }
        }
    }
}

}  // namespace

std::string wire_form_of(const SecurityScheme& scheme) {
    if (scheme.key.empty()) {
        return "a client certificate";
    }
    if (!scheme.prefix.empty()) {
        return scheme.prefix + " authorization";
    }
    return fmt::format("a key in the {} {}", name_of(scheme.location),
                       scheme.location == Location::header ? lowercase(scheme.key) : scheme.key);
}

std::map<std::string, std::string> find_scheme_renames(const Api& before, const Api& after,
                                                       const std::vector<OperationPair>& pairs) {
    std::map<Succession, double> votes;
    for (const OperationPair& pair : pairs) {
        if (pair.before != nullptr && pair.after != nullptr) {
            add_votes(unknown_to(after, *pair.before), unknown_to(before, *pair.after), votes);
        }
    }
    std::vector<std::pair<Succession, double>> ranked(votes.begin(), votes.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<Succession, double>::second);
    std::map<std::string, std::string> renames;
    std::set<std::string> taken;
    for (const auto& [names, weight] : ranked) {
        if (!renames.contains(names.first) && taken.insert(names.second).second) {
            renames.insert(names);
        }
    }
    return renames;
}

}  // namespace specgate::inline specs
