// The text of an element or an attribute, as the type that its schemas ask for.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "specs/schemas/schema.h"

namespace specgate::inline contracts {

Json read_xml_text(const std::string& text, const Conjunction& schemas);

// An attribute may also be a list of words.
Json read_xml_attribute(const std::string& text, const Conjunction& schemas);

bool meets_all(const Json& value, const Conjunction& schemas,
               Direction direction = Direction::either);

}  // namespace specgate::inline contracts
