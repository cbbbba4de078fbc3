// The value that the bytes of a body stand for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "specs/schemas/evaluate.h"

namespace specgate::inline contracts {

struct DecodedBody {
    std::optional<Json> value;  // Nothing if it is malformed, or of a type that is not read.
    bool is_malformed = false;
    std::string problem;               // Why it is malformed, if that is known.
    std::vector<Mismatch> mismatches;  // In how the value is written, such as an XML name.
    bool is_series = false;            // The value is a list, and the schema is for each item.
    bool has_inner_documents = false;  // Its strings are held to their `contentSchema`.
};

}  // namespace specgate::inline contracts
