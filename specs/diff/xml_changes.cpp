// Changes to the nodes in which a value travels as XML. What the value may be is not looked at.
#include <deque>
#include <set>

#include <fmt/format.h>

#include "specs/diff/parts.h"
#include "specs/schemas/children.h"
#include "specs/schemas/xml_rules.h"

namespace specgate::inline specs {
namespace {

// One place in a body, in both versions.
struct XmlPlace {
    Versions<Conjunction> schemas;
    std::string pointer;
    Versions<std::string> usual_names;  // For a node whose name is not stated.
};

// A prefix is left out, since it only abbreviates the namespace.
std::string describe_node(const Conjunction& schemas, const std::string& usual_name) {
    const XmlRules rules = xml_rules_of(schemas);
    const bool is_list = any_has_type(with_conjuncts(schemas), Type::array);
    if (rules.node == XmlNode::text) {
        return "text";
    }
    if (rules.node == XmlNode::none || (rules.node == XmlNode::unstated && is_list)) {
        return "no node of its own";
    }
    const std::string name = rules.name.empty() ? usual_name : rules.name;
    return fmt::format("{} {}{}",
                       rules.node == XmlNode::attribute ? "the attribute" : "the element",
                       name.empty() ? "of any name" : name,
                       rules.namespace_uri.empty() ? "" : " in " + rules.namespace_uri);
}

std::string name_for_items(const Conjunction& list, const std::string& usual_name) {
    const XmlRules rules = xml_rules_of(list);
    return rules.node == XmlNode::element && !rules.name.empty() ? rules.name : usual_name;
}

void add_children(const XmlPlace& place, std::deque<XmlPlace>& waiting) {
    const Conjunction before = with_alternatives(place.schemas.before);
    const Conjunction after = with_alternatives(place.schemas.after);
    for (const std::string& name : property_names(before)) {
        waiting.push_back({{schemas_of_member(before, name), schemas_of_member(after, name)},
                           place.pointer + "/" + name,
                           {name, name}});
    }
    waiting.push_back({{schemas_of_item(before, 0), schemas_of_item(after, 0)},
                       place.pointer + "/*",
                       {name_for_items(place.schemas.before, place.usual_names.before),
                        name_for_items(place.schemas.after, place.usual_names.after)}});
}

}  // namespace

void compare_xml(Versions<const Schema*> schemas, const Subject& body, Ledger& ledger) {
    // Stating the name that a component implied is no change, and neither is renaming a component.
    const auto root_name = [](const Schema* own, const Schema* other) {
        return xml_rules_of({other}).name.empty() ? "" : referenced_name({own});
    };
    std::deque<XmlPlace> waiting{
        {{{schemas.before}, {schemas.after}},
         "",
         {root_name(schemas.before, schemas.after), root_name(schemas.after, schemas.before)}}};
    std::set<std::pair<Conjunction, Conjunction>> seen;
    for (; !waiting.empty(); waiting.pop_front()) {
        const XmlPlace& place = waiting.front();
        const auto& [before, after] = place.schemas;
        if (before.empty() || after.empty() || !seen.emplace(before, after).second) {
            continue;
        }
        const std::string was = describe_node(before, place.usual_names.before);
        const std::string is = describe_node(after, place.usual_names.after);
        const auto is_list = [](const Conjunction& own) {
            return any_has_type(with_conjuncts(own), Type::array);
        };
        if (was != is && is_list(before) == is_list(after)) {
            ledger.add("xml-node-changed",
                       fmt::format("{}{}{} is now {}, and was {}", place.pointer,
                                   place.pointer.empty() ? "" : " in ", body.name, is, was),
                       {before[0]->source.position(), after[0]->source.position()});
        }
        add_children(place, waiting);
    }
}

}  // namespace specgate::inline specs
