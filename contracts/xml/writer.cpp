#include "contracts/xml/writer.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "contracts/xml/members.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// What stands in an element's start tag, and what follows that.
struct Inside {
    std::string attributes;
    std::string children;
};

std::string escaped(const Json& value) {
    std::string text;
    for (const char letter : value.is_null() ? "" : plain_text(value)) {
        const bool is_control = static_cast<unsigned char>(letter) < ' ';
        if (contains("<>&\"", {&letter, 1})) {
            text += fmt::format("&#{};", static_cast<int>(letter));
        } else if (!is_control || contains("\t\n\r", {&letter, 1})) {
            text += letter;
        }
    }
    return text;
}

std::string tag_of(const XmlRules& rules) {
    return (rules.prefix.empty() ? "" : rules.prefix + ":") + as_xml_name(rules.name);
}

std::string declaration_of(const XmlRules& rules) {
    return rules.namespace_uri.empty()
               ? ""
               : fmt::format(" xmlns{}{}=\"{}\"", rules.prefix.empty() ? "" : ":", rules.prefix,
                             escaped(rules.namespace_uri));
}

XmlRules named_rules(const Conjunction& schemas, const std::vector<std::string>& usual_names) {
    XmlRules rules = xml_rules_of(schemas);
    for (const std::string& name : usual_names) {
        rules.name = rules.name.empty() ? name : rules.name;
    }
    return rules;
}

std::string write_element(const XmlRules& rules, const Json& value, const Conjunction& schemas,
                          const std::string& item_name);

std::string write_items(const Json& list, const Conjunction& schemas, const std::string& name) {
    const Conjunction possible = with_alternatives(schemas);
    std::string text;
    for (size_t index = 0; index < list.size(); ++index) {
        const Conjunction own = schemas_of_item(possible, index);
        const XmlRules rules = named_rules(own, {name, referenced_name(own), "item"});
        text += rules.node == XmlNode::text ? escaped(list[index])
                                            : write_element(rules, list[index], own, "");
    }
    return text;
}

void add_members(const Json& object, const Conjunction& schemas, Inside& inside);

void add_member(const XmlMember& member, const Json& value, Inside& inside) {
    const XmlRules& rules = member.rules;
    if (rules.node == XmlNode::attribute) {
        // An attribute without a prefix has no namespace.
        const std::string declaration = rules.prefix.empty() ? "" : declaration_of(rules);
        inside.attributes += fmt::format(" {}=\"{}\"", tag_of(rules), escaped(value));
        inside.attributes += contains(inside.attributes, declaration) ? "" : declaration;
    } else if (rules.node == XmlNode::text ||
               (rules.node == XmlNode::none && value.is_primitive())) {
        inside.children += escaped(value);
    } else if (rules.node == XmlNode::none) {
        add_members(value, member.schemas, inside);
    } else if (value.is_array() && (member.is_bare_list || rules.node == XmlNode::unstated)) {
        const Conjunction possible = with_alternatives(member.schemas);
        for (size_t index = 0; index < value.size(); ++index) {
            inside.children +=
                write_element(rules, value[index], schemas_of_item(possible, index), "");
        }
    } else if (!value.is_null() || !member.is_bare_list) {
        inside.children += write_element(rules, value, member.schemas, member.key);
    }
}

void add_members(const Json& object, const Conjunction& schemas, Inside& inside) {
    const Conjunction possible = with_alternatives(schemas);
    const std::vector<XmlMember> members = xml_members_of(possible);
    for (const auto& entry : object.items()) {
        const auto named = std::ranges::find(members, entry.key(), &XmlMember::key);
        add_member(named != members.end() ? *named : xml_member_of(possible, entry.key()),
                   entry.value(), inside);
    }
}

std::string write_element(const XmlRules& rules, const Json& value, const Conjunction& schemas,
                          const std::string& item_name) {
    Inside inside{declaration_of(rules)};
    if (value.is_object()) {
        add_members(value, schemas, inside);
    } else {
        inside.children =
            value.is_array() ? write_items(value, schemas, item_name) : escaped(value);
    }
    return fmt::format("<{0}{1}>{2}</{0}>", tag_of(rules), inside.attributes, inside.children);
}

}  // namespace

std::string write_xml(const Json& value, const Schema* schema) {
    const Conjunction schemas = schema != nullptr ? Conjunction{schema} : Conjunction();
    const XmlRules rules = named_rules(schemas, {referenced_name(schemas), "response"});
    Inside document;
    if (rules.node == XmlNode::none && value.is_object() && value.size() == 1) {
        add_members(value, schemas, document);
    } else {
        document.children = write_element(rules, value, schemas, "");
    }
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + document.children + "\n";
}

}  // namespace specgate::inline contracts
