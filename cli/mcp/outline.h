// Schemas as the spec writes them, in pieces small enough to be paged.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "specs/model/api.h"

namespace specgate::inline cli::mcp {

class Outline {
public:
    explicit Outline(const Api& api);

    // Without examples and long descriptions. Its `$ref`s stay, and a large part becomes one.
    Json of(const Schema* schema);

    // `{ref, at, schema}` for whatever those refer to, directly or not; the nearest first.
    Json referred_schemas();

private:
    Json condense(const Json& written);
    Json condense_schema(const Schema& schema);
    void refer_to(const std::string& name, const Schema& schema);

    std::map<const Json*, const Schema*> compiled_;
    std::map<const Schema*, std::string> part_names_;
    std::set<std::pair<std::string, const Schema*>> seen_;
    std::vector<std::pair<std::string, const Schema*>> referred_;
};

}  // namespace specgate::inline cli::mcp
