#include "specs/compare/contrast.h"

#include <algorithm>

#include "specs/compare/facets.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "specs/schemas/formats.h"

namespace specgate::inline specs {
namespace {

Statement statement_by(const Shape& shape, const Conjunction& holders, std::string_view keyword) {
    const Schema* holder = holders.empty() ? nullptr : holders.front();
    return {&shape.parts, holder, holder != nullptr ? holder->source[keyword] : Node()};
}

// The keyword by itself, so that a witness is refused for this and for nothing else.
Conjunction isolate(const Facet& facet, const Conjunction& holders, ValueSets& sets) {
    Conjunction demands;
    for (const Schema* holder : holders) {
        Schema demand;
        facet.take(*holder, demand);
        demands.push_back(sets.adopt(std::move(demand)));
    }
    return demands;
}

}  // namespace

Excess excess_with(const std::optional<Json>& witness) {
    return {true, witness ? std::optional(compact_json(*witness)) : std::nullopt};
}

Contraster::Contraster(const ValueSet& before, const ValueSet& after, Inclusion& inclusion)
    : inclusion_(inclusion),
      sets_(inclusion.sets()),
      direction_(sets_.rules().direction),
      search_(sets_),
      old_{before, after, !inclusion.holds(before.schemas, after.schemas)},
      new_{after, before, !inclusion.holds(after.schemas, before.schemas)} {}

Contrast Contraster::contrast() {
    compare_types();
    for (const Type type : {Type::boolean, Type::number, Type::string, Type::array, Type::object}) {
        compare_listed(type);
        compare_alternatives(type);
    }
    compare_annotations();
    return std::move(contrast_);
}

void Contraster::compare_facets(ShapePair shapes) {
    for (const Facet& facet : all_facets()) {
        const Conjunction before = holders_of(facet, *shapes.before);
        const Conjunction after = holders_of(facet, *shapes.after);
        const bool is_told =
            facet.keyword == "type" &&
            std::ranges::count(contrast_.differences, "type-changed", &Difference::rule) > 0;
        if ((before.empty() && after.empty()) || is_told) {
            continue;
        }
        Difference difference = describe_change(facet.keyword, describe_facet(facet, before),
                                                describe_facet(facet, after));
        difference.before = statement_by(*shapes.before, before, facet.keyword);
        difference.after = statement_by(*shapes.after, after, facet.keyword);
        if (!meets_facet(facet, *shapes.before, *shapes.after, inclusion_)) {
            difference.lost = excess_of(*shapes.before, isolate(facet, after, sets_), old_);
        }
        if (!meets_facet(facet, *shapes.after, *shapes.before, inclusion_)) {
            difference.gained = excess_of(*shapes.after, isolate(facet, before, sets_), new_);
        }
        add_if_felt(std::move(difference));
    }
}

// The evaluator knows nothing of these, but generated clients do.
void Contraster::compare_unchecked_formats(ShapePair shapes) {
    const std::string before = format_of(shapes.before->parts);
    const std::string after = format_of(shapes.after->parts);
    const auto is_unchecked = [&](const std::string& format) {
        return shapes.before->type == Type::string ? !is_checked_format(format)
                                                   : !range_of_format(format);
    };
    const bool is_file = before == "binary" || after == "binary";
    const bool has_both = !before.empty() && !after.empty();
    const bool is_told = std::ranges::any_of(contrast_.differences, [](const Difference& other) {
        return other.rule.starts_with("content-");
    });
    if (before == after || !(has_both || is_file) || !is_unchecked(before) ||
        !is_unchecked(after) || is_told) {
        return;
    }
    Difference difference = describe_change("format", before.empty() ? "" : "format " + before,
                                            after.empty() ? "" : "format " + after);
    difference.before = statement_of(shapes.before->parts, "format");
    difference.after = statement_of(shapes.after->parts, "format");
    difference.lost.is_possible = before != "float" || after != "double";
    difference.gained.is_possible = before != "double" || after != "float";
    add(std::move(difference));
}

Acceptor Contraster::witnessing(const Outlook& outlook) const {
    return [this, &outlook](const Json& value) {
        return sets_.accepts(outlook.own.schemas, value) &&
               !sets_.accepts(outlook.other.schemas, value);
    };
}

Excess Contraster::excess_of(const Shape& shape, const Conjunction& against,
                             const Outlook& outlook) {
    return outlook.may_exceed ? excess_with(search_.find(shape, against, witnessing(outlook)))
                              : Excess();
}

void Contraster::add_if_felt(Difference difference) {
    if (difference.lost.is_possible || difference.gained.is_possible) {
        add(std::move(difference));
    }
}

}  // namespace specgate::inline specs
