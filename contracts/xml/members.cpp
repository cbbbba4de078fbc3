#include "contracts/xml/members.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "contracts/xml/document.h"
#include "specs/schemas/children.h"

namespace specgate::inline contracts {
namespace {

// Every byte outside ASCII counts as a letter.
bool may_start_name(unsigned char byte) {
    return byte >= 0x80 || std::isalpha(byte) != 0 || byte == '_';
}

bool breaks_name(unsigned char byte) {
    return !may_start_name(byte) && std::isdigit(byte) == 0 && byte != '-' && byte != '.';
}

bool states_own_name(const Conjunction& schemas) {
    return std::ranges::any_of(schemas, [](const Schema* schema) {
        return static_cast<bool>(schema->source["xml"]["name"]);
    });
}

// A name that comes from a component may be meant only for where that is the root, and each
// alternative may have its own.
std::vector<std::string> aliases_of(const Conjunction& schemas, const std::string& key) {
    std::vector<std::string> aliases;
    if (!states_own_name(schemas)) {
        aliases.push_back(key);
    }
    for (const Schema* schema : with_alternatives(schemas)) {
        aliases.push_back(xml_rules_of({schema}).name);
    }
    std::erase(aliases, "");
    return aliases;
}

enum class XmlFit { none, alias, name, name_and_namespace };

XmlFit fit_of(pugi::xml_node element, const XmlMember& member) {
    const auto is_name = [&](const std::string& name) {
        return has_xml_name(element.name(), name);
    };
    if (!is_element(member)) {
        return XmlFit::none;
    }
    if (!is_name(member.rules.name)) {
        return std::ranges::any_of(member.aliases, is_name) ? XmlFit::alias : XmlFit::none;
    }
    const std::string& uri = member.rules.namespace_uri;
    return !uri.empty() && uri != namespace_of(element.name(), element)
               ? XmlFit::name
               : XmlFit::name_and_namespace;
}

}  // namespace

XmlMember xml_member_of(const Conjunction& possible, const std::string& key) {
    XmlMember member{key, schemas_of_member(possible, key)};
    member.rules = xml_rules_of(member.schemas);
    const Conjunction own = with_alternatives(member.schemas);
    const XmlNode node = member.rules.node;
    member.is_bare_list = (node == XmlNode::unstated || node == XmlNode::none) && may_be_list(own);
    const Conjunction named = member.is_bare_list ? schemas_of_item(own, 0) : member.schemas;
    member.aliases = aliases_of(named, key);
    if (member.is_bare_list) {
        if (!member.rules.name.empty() && !states_own_name(named)) {
            member.aliases.push_back(member.rules.name);
        }
        member.rules = xml_rules_of(named);
        member.rules.node = XmlNode::element;
    }
    member.rules.name = member.rules.name.empty() ? key : member.rules.name;
    return member;
}

std::vector<XmlMember> xml_members_of(const Conjunction& possible) {
    std::vector<XmlMember> members;
    std::map<std::string, int> uses;
    for (const std::string& key : property_names(possible)) {
        ++uses[members.emplace_back(xml_member_of(possible, key)).rules.name];
    }
    // Two properties of one component could not be told apart by its name.
    for (XmlMember& member : members) {
        if (uses[member.rules.name] > 1 && std::ranges::count(member.aliases, member.key) > 0) {
            member.rules.name = member.key;
        }
    }
    return members;
}

std::string as_xml_name(std::string name) {
    std::ranges::replace_if(name, breaks_name, '_');
    return !name.empty() && may_start_name(name[0]) ? name : "_" + name;
}

bool has_xml_name(std::string_view written, const std::string& wanted) {
    const std::string_view local = local_name(written);
    return local == local_name(wanted) ||
           (local.size() >= wanted.size() && local == as_xml_name(wanted));
}

bool is_element(const XmlMember& member) {
    return member.rules.node == XmlNode::unstated || member.rules.node == XmlNode::element;
}

// Of members that an element fits equally well, it goes to the first that has room.
std::map<std::string, XmlElements> deal_out(XmlElements& elements,
                                            const std::vector<XmlMember>& members) {
    std::map<std::string, XmlElements> dealt;
    std::erase_if(elements, [&](pugi::xml_node element) {
        const auto best = std::ranges::max_element(members, {}, [&](const XmlMember& member) {
            return std::pair(fit_of(element, member),
                             member.is_bare_list || !dealt.contains(member.key));
        });
        if (best == members.end() || fit_of(element, *best) == XmlFit::none) {
            return false;
        }
        dealt[best->key].push_back(element);
        return true;
    });
    return dealt;
}

bool may_be_list(const Conjunction& possible) {
    return any_has_type(possible, Type::array) || !schemas_of_item(possible, 0).empty();
}

bool may_be_object(const Conjunction& possible) {
    return any_has_type(possible, Type::object) ||
           std::ranges::any_of(possible, [](const Schema* schema) {
               return schema->types.empty() &&
                      (!schema->properties.empty() || !schema->required.empty() ||
                       schema->additional_properties != nullptr);
           });
}

}  // namespace specgate::inline contracts
