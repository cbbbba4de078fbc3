#include "contracts/xml/reading.h"

#include <algorithm>

#include <fmt/format.h>

#include "specs/documents/uri.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

constexpr size_t max_mismatches = 100;

bool is_nil(pugi::xml_node element) {
    return std::any_of(element.attributes_begin(), element.attributes_end(), [](auto attribute) {
        const std::string_view value = attribute.value();
        return std::string_view(attribute.name()).ends_with(":nil") &&
               (value == "true" || value == "1");
    });
}

bool has_own_attributes(pugi::xml_node element) {
    return !std::all_of(
        element.attributes_begin(), element.attributes_end(),
        [&](pugi::xml_attribute attribute) { return is_markup(attribute, element); });
}

// Before OpenAPI 3.2, a schema could describe an element's attributes but not its text.
bool may_hold_text(pugi::xml_node element, const std::vector<XmlMember>& members) {
    const auto is_text = [](const XmlMember& member) { return member.rules.node == XmlNode::text; };
    return has_own_attributes(element) || std::ranges::any_of(members, is_text) ||
           (!members.empty() && std::ranges::none_of(members, is_element));
}

// The ways in which the schemas may be met: each alternative, and each heir of a discriminator.
std::vector<const Schema*> branches_of(const Conjunction& schemas) {
    std::vector<const Schema*> branches;
    for (const Schema* schema : with_alternatives(schemas)) {
        branches.insert(branches.end(), schema->one_of.begin(), schema->one_of.end());
        branches.insert(branches.end(), schema->any_of.begin(), schema->any_of.end());
        branches.insert(branches.end(), {schema->then_schema, schema->else_schema});
        for (const auto& dependent : schema->dependent_schemas) {
            branches.push_back(dependent.second);
        }
        for (const auto& heir : schema->discriminator.value_or(Discriminator()).mapping) {
            branches.push_back(heir.second);
        }
    }
    std::erase(branches, nullptr);
    return branches;
}

}  // namespace

Json XmlValue::adopt(XmlValue child, const std::string& token, const std::string& place) {
    for (Mismatch& mismatch : child.mismatches) {
        mismatch.pointer.insert(0, "/" + escape_pointer_token(token));
        mismatch.place.insert(0, "/" + escape_pointer_token(place));
        if (mismatches.size() < max_mismatches &&
            std::ranges::count(mismatches, mismatch.place, &Mismatch::place) == 0) {
            mismatches.push_back(std::move(mismatch));
        }
    }
    return std::move(child.value);
}

void XmlValue::add_mismatch(const std::string& problem, const Conjunction& schemas) {
    mismatches.push_back({"xml", "", "", problem, schemas.at(0)->source.position()});
}

void check_element_name(pugi::xml_node element, const XmlRules& rules, const Conjunction& schemas,
                        XmlValue& read) {
    const std::string_view uri = namespace_of(element.name(), element);
    if (!rules.name.empty() && !has_xml_name(element.name(), rules.name)) {
        read.add_mismatch(fmt::format("is the element <{}>, expected <{}>",
                                      abbreviate(element.name(), 60), rules.name),
                          schemas);
    } else if (!rules.namespace_uri.empty() && uri != rules.namespace_uri) {
        read.add_mismatch(fmt::format("is in the namespace \"{}\", expected \"{}\"",
                                      abbreviate(uri, 100), rules.namespace_uri),
                          schemas);
    }
}

const std::vector<XmlMember>& XmlReading::members_of(const Conjunction& possible) {
    const auto known = members_.find(possible);
    return known != members_.end() ? known->second : members_[possible] = xml_members_of(possible);
}

XmlValue XmlReading::read_list(pugi::xml_node element, const Conjunction& possible) {
    XmlValue list{Json::array()};
    for (const pugi::xml_node child : element.children()) {
        const Conjunction schemas = schemas_of_item(possible, list.value.size());
        const XmlRules rules = xml_rules_of(schemas);
        if (child.type() == pugi::node_element) {
            XmlValue item = read_element(child, schemas);
            check_element_name(child, rules, schemas, item);
            list.value.push_back(
                list.adopt(std::move(item), std::to_string(list.value.size()), "*"));
        } else if (!trim(child.value()).empty()) {
            list.value.push_back(read_xml_text(child.value(), schemas));
        }
    }
    return list;
}

// `possible` is the part of the schemas' alternatives that is being tried.
XmlValue XmlReading::read_as(pugi::xml_node element, const Conjunction& schemas,
                             const Conjunction& possible) {
    const bool is_object = may_be_object(possible);
    const bool is_list = !is_object && may_be_list(possible);
    const std::string text = own_text(element);
    const bool has_place_for_text = is_object && may_hold_text(element, members_of(possible));
    const bool is_text = trim(text).empty() ? !is_object && !is_list : !has_place_for_text;
    if (is_text && !has_children(element)) {
        return {read_xml_text(text, schemas)};
    }
    XmlValue read = is_list ? read_list(element, possible) : read_object(element, possible);
    const bool is_empty = !element.first_child() && !has_own_attributes(element);
    if (is_empty && !is_valid(read.value, schemas) && is_valid(nullptr, schemas)) {
        read.value = nullptr;
    }
    return read;
}

XmlValue XmlReading::read_element(pugi::xml_node element, const Conjunction& schemas) {
    if (is_nil(element)) {
        return {nullptr};
    }
    if (const auto known = chosen_.find({element, schemas}); known != chosen_.end()) {
        return known->second;
    }
    const std::vector<const Schema*> branches = branches_of(schemas);
    Conjunction all = schemas;
    all.insert(all.end(), branches.begin(), branches.end());
    all = with_alternatives(all);
    XmlValue best = read_as(element, schemas, all);
    const auto is_sound = [&](const XmlValue& read) {
        return read.mismatches.empty() && is_valid(read.value, schemas);
    };
    for (size_t index = 0; index < branches.size() && !is_sound(best); ++index) {
        Conjunction one = with_conjuncts(schemas);
        add_conjuncts(*branches[index], one);
        if (XmlValue other = read_as(element, schemas, one); is_sound(other)) {
            best = std::move(other);
        }
    }
    if (!branches.empty() || (may_be_list(all) && may_be_object(all))) {
        chosen_[{element, schemas}] = best;
    }
    return best;
}

}  // namespace specgate::inline contracts
