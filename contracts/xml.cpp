#include "contracts/xml.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate {
namespace {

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

// What one of the schemas says under `xml`; empty if none does.
std::string setting_of(const Conjunction& schemas, const char* key) {
    for (const Schema* schema : with_conjuncts(schemas)) {
        if (const Node node = schema->source["xml"][key]; node && node.value().is_primitive()) {
            return node.text();
        }
    }
    return "";
}

// Every byte outside ASCII counts as a letter.
bool may_start_name(unsigned char byte) {
    return byte >= 0x80 || std::isalpha(byte) != 0 || byte == '_';
}

bool breaks_name(unsigned char byte) {
    return !may_start_name(byte) && std::isdigit(byte) == 0 && byte != '-' && byte != '.';
}

std::string tag_of(const Conjunction& schemas, const std::string& usual) {
    const std::string prefix = setting_of(schemas, "prefix");
    std::string name = setting_of(schemas, "name");
    name = name.empty() ? usual : name;
    std::ranges::replace_if(name, breaks_name, '_');
    const bool starts_well = !name.empty() && may_start_name(name[0]);
    return (prefix.empty() ? "" : prefix + ":") + (starts_well ? "" : "_") + name;
}

std::string namespace_of(const Conjunction& schemas) {
    const std::string uri = setting_of(schemas, "namespace");
    const std::string prefix = setting_of(schemas, "prefix");
    return uri.empty()
               ? ""
               : fmt::format(" xmlns{}{}=\"{}\"", prefix.empty() ? "" : ":", prefix, escaped(uri));
}

// "Pet" for a reference to "#/components/schemas/Pet".
std::string referenced_name(const Conjunction& schemas, const std::string& usual) {
    const Node reference = schemas.empty() ? Node() : schemas[0]->source["$ref"];
    return reference.is_text() ? split(reference.text(), '/').back() : usual;
}

std::string write_element(const std::string& name, const Json& value, const Conjunction& schemas);

std::string write_items(const std::string& name, const Json& list, const Conjunction& schemas) {
    const Conjunction item_schemas = schemas_of_item(with_alternatives(schemas), 0);
    std::string text;
    for (const Json& item : list) {
        text += write_element(name.empty() ? referenced_name(item_schemas, "item") : name, item,
                              item_schemas);
    }
    return text;
}

void add_member(const std::string& name, const Json& value, const Conjunction& schemas,
                std::string& attributes, std::string& children) {
    const std::string node_type = setting_of(schemas, "nodeType");
    const bool is_wrapped = setting_of(schemas, "wrapped") == "true" || node_type == "element";
    if (setting_of(schemas, "attribute") == "true" || node_type == "attribute") {
        attributes += fmt::format(" {}=\"{}\"", tag_of(schemas, name), escaped(value));
        attributes += contains(attributes, namespace_of(schemas)) ? "" : namespace_of(schemas);
    } else if (node_type == "text" || node_type == "cdata") {
        children += escaped(value);
    } else if (!value.is_array()) {
        children += write_element(name, value, schemas);
    } else if (is_wrapped) {
        children += fmt::format("<{0}{1}>{2}</{0}>", tag_of(schemas, name), namespace_of(schemas),
                                write_items(name, value, schemas));
    } else {
        children += write_items(name, value, schemas);
    }
}

std::string write_element(const std::string& name, const Json& value, const Conjunction& schemas) {
    std::string attributes = namespace_of(schemas);
    std::string children;
    if (value.is_object()) {
        const std::vector<const Schema*> possible = with_alternatives(schemas);
        for (const auto& member : value.items()) {
            add_member(member.key(), member.value(), schemas_of_member(possible, member.key()),
                       attributes, children);
        }
    } else {
        children = value.is_array() ? write_items("", value, schemas) : escaped(value);
    }
    return fmt::format("<{0}{1}>{2}</{0}>", tag_of(schemas, name), attributes, children);
}

}  // namespace

std::string write_xml(const Json& value, const Schema* schema) {
    const Conjunction schemas = schema != nullptr ? Conjunction{schema} : Conjunction();
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
           write_element(referenced_name(schemas, "response"), value, schemas) + "\n";
}

}  // namespace specgate
