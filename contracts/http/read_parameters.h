// Text from a path, a query, a header or a form, read back as the value that it stands for.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "specs/model/api.h"
#include "specs/schemas/schema.h"

namespace specgate::inline contracts {

// Text has no types: "5" is a number or a string, as the schema asks. Where no reading is valid,
// each function here gives the one that comes nearest.

// Gives its type to each text in `texts`, which may be a list or an object of them.
Json with_types(const Json& texts, const Conjunction& schemas);

// A header's value, or a plain body.
Json decode_text_value(const std::string& text, const Schema& schema, const Encoding& encoding);

// What stood for `{name}` in a path, still percent-encoded. Nothing if it is not in its style.
std::optional<Json> decode_path_value(const std::string& text, const Parameter& parameter);

// One "name=value" of a query, a form or a Cookie header. Only the name is decoded yet, since an
// escaped comma is no delimiter.
struct Pair {
    std::string name;
    std::string value;
};

// In a query or a form, whose separator is "&", a "+" is a space.
std::vector<Pair> split_pairs(std::string_view text, char separator);

// The pairs' value for `parameter`, or nothing if they hold none. An exploded object that names
// no properties takes every pair but the `claimed` ones. The names that were read are added there.
std::optional<Json> decode_pairs(const std::vector<Pair>& pairs, const Parameter& parameter,
                                 std::set<std::string>& claimed);

}  // namespace specgate::inline contracts
