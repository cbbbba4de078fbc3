// The numbers and texts that a witness search tries.
#include <algorithm>
#include <cmath>

#include "specs/compare/pattern_inclusion.h"
#include "specs/compare/witness_search.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "specs/schemas/content.h"
#include "specs/schemas/formats.h"
#include "specs/schemas/values.h"

namespace specgate::inline specs {
namespace {

constexpr int variants = 12;

std::vector<long double> edges_in(const Conjunction& hints) {
    std::vector<long double> edges;
    for (const Schema* hint : hints) {
        for (const Json* bound : {hint->minimum.value, hint->maximum.value}) {
            if (bound != nullptr) {
                edges.push_back(exact(*bound));
            }
        }
        if (const auto range = range_of_format(hint->format)) {
            edges.insert(edges.end(), {range->most, range->least});
        }
    }
    edges.push_back(0);
    return edges;
}

std::vector<std::string> odd_texts(const Shape& shape, const Conjunction& hints) {
    const auto patterned = std::ranges::find_if(
        shape.parts, [](const Schema* part) { return part->pattern.has_value(); });
    const std::string own = patterned != shape.parts.end() ? (*patterned)->pattern->source() : "";
    std::vector<std::string> texts{"a", "A", "0", "a b", "-", "!", "=", "[", "~", "\u00e9", "\n"};
    for (const Schema* hint : hints) {
        if (hint->pattern) {
            std::optional<std::string> outsider =
                compare_patterns(own, hint->pattern->source()).outsider;
            texts.push_back(outsider.value_or(""));
        }
    }
    return texts;
}

}  // namespace

bool WitnessSearch::propose_near_numbers(const Quest& quest) {
    const std::vector<long double> edges = edges_in(quest.hints);
    const long double step = common_step(quest.from.parts);
    std::vector<long double> numbers;
    for (int distance = 0; distance < variants; ++distance) {
        for (const long double edge : edges) {
            const long double nearest = std::round(edge / step);
            numbers.insert(numbers.end(),
                           {(nearest + distance) * step, (nearest - distance) * step});
        }
    }
    for (const long double offset : {0.0L, 0.5L, 0.1L, 0.001L, 1e-9L}) {
        for (const long double edge : edges) {
            numbers.insert(numbers.end(), {edge + offset, edge - offset});
        }
    }
    return std::ranges::any_of(numbers,
                               [&](long double number) { return quest.offer(to_number(number)); });
}

bool WitnessSearch::propose_odd_texts(const Quest& quest) {
    const size_t least = std::min(common_range(quest.from.parts, &Schema::length).least, max_count);
    for (const std::string& text : odd_texts(quest.from, quest.hints)) {
        const size_t lacking = least - std::min(least, text.size());
        if (quest.offer(text) ||
            (!text.empty() && quest.offer(text + std::string(lacking, text.back())))) {
            return true;
        }
    }
    for (int ordinal = 1; ordinal < variants; ++ordinal) {
        if (std::optional<Json> text = draw(quest.from, {}, ordinal);
            text && quest.offer(std::move(*text))) {
            return true;
        }
    }
    return propose_counts(quest, &Schema::length) ||
           std::ranges::any_of(quest.hints,
                               [&](const Schema* hint) { return propose_contents(quest, *hint); });
}

// Documents of each kind, and one that the other side's schema for them refuses.
bool WitnessSearch::propose_contents(const Quest& quest, const Schema& hint) {
    if (hint.content_encoding.empty() && hint.content_media_type.empty()) {
        return false;
    }
    static const Schema nothing{.allows_nothing = true};
    const Conjunction own = with_conjuncts({hint.content_schema});
    std::vector<std::optional<Json>> documents{explore(own, {&nothing}, quest.depth + 1)};
    for (const Schema* other : quest.hints) {
        documents.push_back(explore(own, with_conjuncts({other->content_schema}), quest.depth + 1));
    }
    const auto offer_document = [&](const std::optional<Json>& document) {
        return document && quest.offer(encode_content(hint, compact_json(*document)));
    };
    return std::ranges::any_of(documents, offer_document) ||
           quest.offer(encode_content(hint, "plain text"));
}

}  // namespace specgate::inline specs
