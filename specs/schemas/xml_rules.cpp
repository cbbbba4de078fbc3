#include "specs/schemas/xml_rules.h"

#include <nlohmann/json.hpp>

#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

std::string setting_of(const Conjunction& schemas, const char* key) {
    for (const Schema* schema : schemas) {
        if (const Node node = schema->source["xml"][key]; node && node.value().is_primitive()) {
            return node.text();
        }
    }
    return "";
}

XmlNode node_of(const Conjunction& schemas) {
    const std::string type = setting_of(schemas, "nodeType");
    if (type == "attribute" || setting_of(schemas, "attribute") == "true") {
        return XmlNode::attribute;
    }
    if (type == "element" || setting_of(schemas, "wrapped") == "true") {
        return XmlNode::element;
    }
    if (type == "text" || type == "cdata" || setting_of(schemas, "x-text") == "true") {
        return XmlNode::text;
    }
    return type == "none" ? XmlNode::none : XmlNode::unstated;
}

}  // namespace

XmlRules xml_rules_of(const Conjunction& schemas) {
    const Conjunction all = with_conjuncts(schemas);
    return {node_of(all), setting_of(all, "name"), setting_of(all, "prefix"),
            setting_of(all, "namespace")};
}

std::string referenced_name(const Conjunction& schemas) {
    const Node reference = schemas.empty() ? Node() : schemas[0]->source["$ref"];
    return reference.is_text() ? split(reference.text(), '/').back() : "";
}

}  // namespace specgate::inline specs
