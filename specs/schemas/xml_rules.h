// What the `xml` keywords of schemas say about the node that holds a value.
#pragma once

#include <string>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// OpenAPI 3.2's `nodeType`, for which earlier versions have `attribute` and `wrapped`.
enum class XmlNode {
    unstated,  // An element; but a list has none of its own, and its items stand in its place.
    element,
    attribute,
    text,
    none,  // What it holds stands in its place.
};

struct XmlRules {
    XmlNode node = XmlNode::unstated;
    std::string name;  // Each is empty if it is not stated.
    std::string prefix;
    std::string namespace_uri;
};

// Each rule is that of the first schema to state it, among these and all that they include.
XmlRules xml_rules_of(const Conjunction& schemas);

// "Pet" for a reference to "#/components/schemas/Pet"; empty if the first schema is no reference.
std::string referenced_name(const Conjunction& schemas);

}  // namespace specgate::inline specs
