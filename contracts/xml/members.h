// Where each property of an object stands in XML. The writer and the reader share it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "specs/schemas/xml_rules.h"

namespace specgate::inline contracts {

using XmlElements = std::vector<pugi::xml_node>;

struct XmlMember {
    std::string key;
    Conjunction schemas;
    XmlRules rules;  // Of its node, or of each item's if it is a bare list. The name is always set.
    bool is_bare_list = false;         // Its items stand in the object's element, unwrapped.
    std::vector<std::string> aliases;  // Other names that the spec can be read to give the node.
};

// `possible` is all that may apply to the object.
XmlMember xml_member_of(const Conjunction& possible, const std::string& key);

// One for each property that the schemas name.
std::vector<XmlMember> xml_members_of(const Conjunction& possible);

// With "_" for what XML does not allow in a name.
std::string as_xml_name(std::string name);

// Whether a node of the `written` name has the `wanted` one, whatever its prefix.
bool has_xml_name(std::string_view written, const std::string& wanted);

// Whether it travels as one element, or as several.
bool is_element(const XmlMember& member);

// Takes from `elements` those that stand for members, and gives each member's by its key.
std::map<std::string, XmlElements> deal_out(XmlElements& elements,
                                            const std::vector<XmlMember>& members);

bool may_be_list(const Conjunction& possible);
bool may_be_object(const Conjunction& possible);

}  // namespace specgate::inline contracts
