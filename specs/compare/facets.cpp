#include "specs/compare/facets.h"

#include <algorithm>

#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline specs {

const std::vector<Facet>& all_facets() {
    static const std::vector<Facet> table = [] {
        std::vector<Facet> facets = plain_facets();
        std::ranges::copy(nested_facets(), std::back_inserter(facets));
        return facets;
    }();
    return table;
}

Conjunction holders_of(const Facet& facet, const Shape& shape) {
    Conjunction holders;
    // Alternatives are a facet only where they could not be multiplied out.
    if (facet.type.value_or(shape.type) != shape.type ||
        (facet.keyword == "oneOf" && !shape.is_unexpanded)) {
        return holders;
    }
    Schema scratch;
    std::ranges::copy_if(shape.parts, std::back_inserter(holders),
                         [&](const Schema* part) { return facet.take(*part, scratch); });
    return holders;
}

bool meets_facet(const Facet& facet, const Shape& inner, const Shape& outer, Inclusion& inclusion) {
    return std::ranges::all_of(holders_of(facet, outer), [&](const Schema* demand) {
        return facet.is_met(inner, *demand, inclusion);
    });
}

std::string describe_facet(const Facet& facet, const Conjunction& holders) {
    constexpr size_t max_length = 80;
    std::vector<std::string> texts;
    for (const Schema* holder : holders) {
        const Node written = holder->source[facet.keyword];
        if (facet.describe != nullptr) {
            texts.push_back(facet.describe(*holder));
        } else {
            texts.emplace_back(facet.keyword)
                .append(written ? " " + abbreviate(plain_text(written.value()), max_length) : "");
        }
    }
    return join(texts, " and ");
}

}  // namespace specgate::inline specs
