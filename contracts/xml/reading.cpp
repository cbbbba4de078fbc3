#include "contracts/xml/reading.h"

#include <algorithm>

#include <fmt/core.h>

#include "contracts/reading/parameters.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate {
namespace {

constexpr size_t max_mismatches = 100;

bool is_nil(pugi::xml_node element) {
    return std::any_of(element.attributes_begin(), element.attributes_end(), [](auto attribute) {
        const std::string_view value = attribute.value();
        return std::string_view(attribute.name()).ends_with(":nil") &&
               (value == "true" || value == "1");
    });
}

bool has_children(pugi::xml_node element) {
    return !element.find_child([](auto child) { return child.type() == pugi::node_element; })
                .empty();
}

// XML Schema also writes numbers as "+5", "007", ".5" and "5.".
std::optional<Json> read_number(std::string text) {
    static const Pattern is_number(R"(^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$)");
    if (!is_number.matches(text)) {
        return std::nullopt;
    }
    const std::string sign = text[0] == '-' ? "-" : "";
    text.erase(0, text.find_first_not_of("+-0"));
    text.insert(0, text.empty() || std::isdigit(text[0]) == 0 ? "0" : "");
    if (const size_t point = text.find('.');
        point != std::string::npos && std::isdigit(text[point + 1]) == 0) {
        text.erase(point, 1);
    }
    return parse_json(sign + text);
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

bool XmlReading::is_valid(const Json& value, const Conjunction& schemas) const {
    return std::ranges::all_of(schemas, [&](const Schema* schema) {
        return specgate::is_valid(*schema, value, {direction_});
    });
}

const std::vector<XmlMember>& XmlReading::members_of(const Conjunction& possible) {
    const auto known = members_.find(possible);
    return known != members_.end() ? known->second : members_[possible] = xml_members_of(possible);
}

Json XmlReading::read_text(const std::string& text, const Conjunction& schemas) const {
    if (is_valid(text, schemas)) {
        return text;
    }
    const std::string word(trim(text));
    const Conjunction possible = with_alternatives(schemas);
    if (any_has_type(possible, Type::boolean) && (word == "0" || word == "1")) {
        return word == "1";
    }
    const std::optional<Json> number = read_number(word);
    const bool is_respelt = number && !any_has_type(possible, Type::string);
    const Json typed = is_respelt ? *number : with_types(word, schemas);
    return typed.is_array() || (word.empty() && !is_valid(typed, schemas)) ? Json(word) : typed;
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
            list.value.push_back(read_text(child.value(), schemas));
        }
    }
    return list;
}

XmlValue XmlReading::read_as(pugi::xml_node element, const Conjunction& possible) {
    const bool is_text = !has_children(element) && !trim(own_text(element)).empty();
    const bool is_object = may_be_object(possible);
    // Before OpenAPI 3.2, a schema could describe an element's attributes but not its text.
    const auto is_element = [](const XmlMember& member) {
        return member.rules.node == XmlNode::unstated || member.rules.node == XmlNode::element;
    };
    const auto is_own_text = [](const XmlMember& member) {
        return member.rules.node == XmlNode::text;
    };
    const std::vector<XmlMember>& members = members_of(possible);
    const bool may_have_text =
        std::ranges::any_of(members, is_own_text) ||
        (!members.empty() && std::ranges::none_of(members, is_element)) ||
        (is_object && !element.first_attribute().empty() &&
         !std::string_view(element.last_attribute().name()).starts_with("xmlns"));
    if (is_text && !may_have_text) {
        return {nullptr};
    }
    if (may_be_list(possible) && !is_object) {
        return read_list(element, possible);
    }
    return is_object || has_children(element) ? read_object(element, possible) : XmlValue{nullptr};
}

XmlValue XmlReading::read_element(pugi::xml_node element, const Conjunction& schemas) {
    if (is_nil(element)) {
        return {nullptr};
    }
    const std::vector<const Schema*> branches = branches_of(schemas);
    if (const auto known = chosen_.find({element, schemas}); known != chosen_.end()) {
        return known->second;
    }
    const auto read = [&](const Conjunction& possible) {
        XmlValue found = read_as(element, possible);
        const bool is_scalar = found.value.is_null();
        const bool is_empty = !element.first_child() && !element.first_attribute();
        if (is_scalar) {
            found.value = read_text(own_text(element), schemas);
        } else if (is_empty && !is_valid(found.value, schemas) && is_valid(nullptr, schemas)) {
            found.value = nullptr;
        }
        return found;
    };
    Conjunction all = schemas;
    all.insert(all.end(), branches.begin(), branches.end());
    XmlValue best = read(with_alternatives(all));
    const auto is_sound = [&](const XmlValue& found) {
        return found.mismatches.empty() && is_valid(found.value, schemas);
    };
    for (size_t index = 0; index < branches.size() && !is_sound(best); ++index) {
        Conjunction one = with_conjuncts(schemas);
        add_conjuncts(*branches[index], one);
        if (XmlValue other = read(one); is_sound(other)) {
            best = std::move(other);
        }
    }
    if (!branches.empty()) {
        chosen_[{element, schemas}] = best;
    }
    return best;
}

}  // namespace specgate
