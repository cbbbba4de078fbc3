#include "specs/compare/difference.h"

#include <array>

#include <fmt/format.h>

#include "specs/compare/identity.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline specs {

Difference describe_change(std::string_view keyword, const std::string& before,
                           const std::string& after) {
    const std::string rule = join(split_words(keyword), "-");
    if (before.empty() || after.empty()) {
        return {.rule = rule + (before.empty() ? "-added" : "-removed"),
                .text = before.empty() ? "gains " + after : "loses " + before};
    }
    return {.rule = rule + "-changed",
            .text = before == after ? "has a change that bears on " + after
                                    : fmt::format("now has {}, and had {}", after, before)};
}

Breadth breadth_of(const Excess& lost, const Excess& gained) {
    if (lost.is_possible && gained.is_possible) {
        return lost.witness && gained.witness ? Breadth::both : Breadth::unknown;
    }
    if (lost.is_possible) {
        return Breadth::narrower;
    }
    return gained.is_possible ? Breadth::wider : Breadth::equal;
}

std::string_view name_of(Breadth breadth) {
    constexpr auto names =
        std::to_array<std::string_view>({"equal", "narrower", "wider", "both", "unknown"});
    return names.at(static_cast<size_t>(breadth));
}

Position position_of(const Statement& statement) {
    if (statement.keyword) {
        return statement.keyword.position();
    }
    const Schema* schema =
        statement.holder != nullptr ? statement.holder : main_part_of(*statement.parts);
    return schema != nullptr ? schema->source.position() : Position();
}

const Schema* main_part_of(const Conjunction& parts) {
    return parts.empty() ? nullptr : behind_references(parts.front());
}

Statement statement_of(const Conjunction& parts, std::string_view keyword) {
    for (const Schema* part : parts) {
        if (const Node written = part->source[keyword]) {
            return {&parts, part, written};
        }
    }
    return {&parts};
}

}  // namespace specgate::inline specs
