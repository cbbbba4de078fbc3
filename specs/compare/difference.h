// How two versions of a schema differ in one respect.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// How the new version stands to the old. "Narrower" is proven to gain no value.
enum class Breadth { equal, narrower, wider, both, unknown };

// Which clients a difference breaks. Usually, those who send what is lost or read what is gained.
enum class Harm { by_values, none, to_senders, to_readers, to_all };

// The values that one version accepts and the other refuses.
struct Excess {
    bool is_possible = false;
    std::optional<std::string> witness;  // As JSON.
};

// Where one version says it.
struct Statement {
    const Conjunction* parts = nullptr;
    const Schema* holder = nullptr;  // Null if this version does not say it at all.
    Node keyword;
};

struct Difference {
    std::string rule;  // "maximum-changed"
    std::string step;  // To the property or item that it is about: "/total". May be empty.
    std::string text;  // What follows that place in a sentence: "is no longer required".
    Statement before;
    Statement after;
    Excess lost;
    Excess gained;
    Harm harm = Harm::by_values;
    bool drops_cases = false;  // Something that a request could hold is gone, and its case with it.
    // Only odd values can show it, and it follows from other differences.
    bool is_academic = false;
};

// The rule and the text for a keyword that said `before` and says `after`. Either may be empty.
Difference describe_change(std::string_view keyword, const std::string& before,
                           const std::string& after);

Breadth breadth_of(const Excess& lost, const Excess& gained);
std::string_view name_of(Breadth breadth);

// The line of the keyword, or else of the schema that lacks it.
Position position_of(const Statement& statement);

// The first part that is more than a `$ref`, or null.
const Schema* main_part_of(const Conjunction& parts);

// The statement of the first part that has the keyword.
Statement statement_of(const Conjunction& parts, std::string_view keyword);

}  // namespace specgate::inline specs
