// One walk over an XML document, which reads each element as its schemas ask. XML has no types,
// so where several readings are possible, the first valid one counts.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "contracts/xml/document.h"
#include "contracts/xml/members.h"
#include "contracts/xml/scalars.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline contracts {

struct XmlValue {
    Json value;
    std::vector<Mismatch> mismatches;  // Of nodes with the wrong name, kind or namespace.

    // Takes over the mismatches of a member or an item, and gives its value.
    Json adopt(XmlValue child, const std::string& token, const std::string& place);
    void add_mismatch(const std::string& problem, const Conjunction& schemas);
};

class XmlReading {
public:
    explicit XmlReading(Direction direction) : direction_(direction) {}

    XmlValue read_element(pugi::xml_node element, const Conjunction& schemas);

    // `possible` is all that may apply to the object. In object_reading.cpp.
    XmlValue read_object(pugi::xml_node element, const Conjunction& possible);

    bool is_valid(const Json& value, const Conjunction& schemas) const {
        return meets_all(value, schemas, direction_);
    }
    const std::vector<XmlMember>& members_of(const Conjunction& possible);
    Direction direction() const { return direction_; }

private:
    XmlValue read_as(pugi::xml_node element, const Conjunction& schemas,
                     const Conjunction& possible);
    XmlValue read_list(pugi::xml_node element, const Conjunction& possible);

    Direction direction_;
    std::map<Conjunction, std::vector<XmlMember>> members_;
    // Alternatives within alternatives would otherwise multiply the work at each level.
    std::map<std::pair<pugi::xml_node, Conjunction>, XmlValue> chosen_;
};

// Adds a mismatch if the element lacks a name or a namespace that the rules state.
void check_element_name(pugi::xml_node element, const XmlRules& rules, const Conjunction& schemas,
                        XmlValue& read);

}  // namespace specgate::inline contracts
