// The values worth trying at one site. They are proposals: the request's bytes decide what they
// are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contracts/cases/sites.h"

namespace specgate::inline contracts {

struct Variation {
    std::string name;              // "above maximum"
    std::vector<Json> candidates;  // The first that is as valid or invalid as meant is sent.
    std::string keyword;           // The constraint to break; empty for a valid value.
    bool is_described = false;     // See Expectation.
    std::optional<Json> control;   // The value to compare with, where the site's own will not do.
};

// One file for each kind of value.
void add_choice_variations(const Site& site, std::vector<Variation>& variations);
void add_number_variations(const Site& site, std::vector<Variation>& variations);
void add_text_variations(const Site& site, std::vector<Variation>& variations);
void add_list_variations(const Site& site, std::vector<Variation>& variations);
void add_object_variations(const Site& site, std::vector<Variation>& variations);

}  // namespace specgate::inline contracts
