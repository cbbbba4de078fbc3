// Gives each attribute and child of an element to the property that it stands for.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "contracts/xml/reading.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

bool is_required(const Conjunction& possible, const std::string& key) {
    return std::ranges::any_of(possible, [&](const Schema* schema) {
        return std::ranges::count(schema->required, key) > 0;
    });
}

std::string describe_node(const XmlMember& member) {
    if (member.rules.node == XmlNode::attribute) {
        return "the attribute " + member.rules.name;
    }
    if (!is_element(member)) {
        return "no node of its own";
    }
    return fmt::format("{} <{}>", member.is_bare_list ? "unwrapped elements" : "the element",
                       member.rules.name);
}

class ObjectReading {
public:
    ObjectReading(XmlReading& reading, pugi::xml_node element)
        : reading_(reading), element_(element) {
        for (const pugi::xml_node child : element.children()) {
            if (child.type() == pugi::node_element) {
                children_.push_back(child);
            }
        }
        attributes_.assign(element.attributes_begin(), element.attributes_end());
    }

    XmlValue read(const Conjunction& possible) {
        XmlValue object = read_described(possible);
        std::map<std::string, XmlElements> others;
        for (const pugi::xml_node child : children_) {
            others[std::string(local_name(child.name()))].push_back(child);
        }
        for (const auto& [name, elements] : others) {
            if (!is_misplaced(name, "an element of that name", possible, object)) {
                const XmlMember member = xml_member_of(possible, name);
                object.value[name] = object.adopt(read_elements(member, elements), name, "*");
            }
        }
        for (const pugi::xml_attribute attribute : attributes_) {
            const std::string name(local_name(attribute.name()));
            if (!is_markup(attribute, element_) &&
                !is_misplaced(name, "an attribute", possible, object)) {
                object.value[name] =
                    read_xml_text(attribute.value(), schemas_of_member(possible, name));
            }
        }
        return object;
    }

private:
    XmlValue read_described(const Conjunction& possible) {
        XmlValue object{Json::object()};
        const std::vector<XmlMember>& members = reading_.members_of(possible);
        std::map<std::string, XmlElements> dealt = deal_out(children_, members);
        for (const XmlMember& member : members) {
            std::optional<XmlValue> found = read_member(member, dealt[member.key]);
            if (!found && is_required(possible, member.key)) {
                found = read_absence(member);
            }
            if (found) {
                object.value[member.key] = object.adopt(std::move(*found), member.key, member.key);
            }
        }
        return object;
    }

    std::optional<XmlValue> read_member(const XmlMember& member, const XmlElements& elements) {
        if (member.rules.node == XmlNode::attribute) {
            return read_attribute(member);
        }
        if (member.rules.node == XmlNode::none &&
            may_be_object(with_alternatives(member.schemas))) {
            return read_inlined(member);
        }
        if (!is_element(member)) {
            const std::string text = own_text(element_);
            return trim(text).empty()
                       ? std::nullopt
                       : std::optional(XmlValue{read_xml_text(text, member.schemas)});
        }
        return elements.empty() ? std::nullopt : std::optional(read_elements(member, elements));
    }

    // An empty list, empty text and null may each leave no trace.
    std::optional<XmlValue> read_absence(const XmlMember& member) const {
        const auto is_not_sent = [&](const Schema* schema) {
            return is_withheld(*schema, reading_.direction());
        };
        if (std::ranges::any_of(member.schemas, is_not_sent) ||
            (is_element(member) && !member.is_bare_list)) {
            return std::nullopt;
        }
        for (const Json& empty : {Json::array(), Json(""), Json::object()}) {
            if (member.rules.node != XmlNode::attribute &&
                empty.is_array() == member.is_bare_list &&
                reading_.is_valid(empty, member.schemas)) {
                return XmlValue{empty};
            }
        }
        const auto is_typed = [](const Schema* schema) { return !schema->types.empty(); };
        const bool is_nullable = reading_.is_valid(nullptr, member.schemas) &&
                                 std::ranges::any_of(with_alternatives(member.schemas), is_typed);
        return is_nullable ? std::optional(XmlValue{nullptr}) : std::nullopt;
    }

    std::optional<XmlValue> read_attribute(const XmlMember& member) {
        const auto found = std::ranges::find_if(attributes_, [&](pugi::xml_attribute attribute) {
            return has_xml_name(attribute.name(), member.rules.name) &&
                   !std::string_view(attribute.name()).starts_with("xmlns:");
        });
        if (found == attributes_.end()) {
            return std::nullopt;
        }
        const std::string name = found->name();
        const std::string text = found->value();
        attributes_.erase(found);
        XmlValue read{read_xml_attribute(text, member.schemas)};
        const std::string& uri = member.rules.namespace_uri;
        if (!uri.empty() && !member.rules.prefix.empty() &&
            (!contains(name, ":") || namespace_of(name, element_) != uri)) {
            read.add_mismatch(fmt::format("is not in the namespace \"{}\"", uri), member.schemas);
        }
        return read;
    }

    std::optional<XmlValue> read_inlined(const XmlMember& member) {
        if (!inlined_.insert(member.schemas).second) {
            return std::nullopt;
        }
        const size_t unread = children_.size() + attributes_.size();
        XmlValue object = read_described(with_alternatives(member.schemas));
        const bool has_read =
            children_.size() + attributes_.size() < unread || !trim(own_text(element_)).empty();
        return has_read ? std::optional(std::move(object)) : std::nullopt;
    }

    XmlValue read_one(pugi::xml_node element, const XmlMember& member, const Conjunction& schemas) {
        XmlValue read = reading_.read_element(element, schemas);
        check_element_name(element, {.namespace_uri = member.rules.namespace_uri}, member.schemas,
                           read);
        return read;
    }

    XmlValue read_elements(const XmlMember& member, const XmlElements& elements) {
        if (!member.is_bare_list && elements.size() == 1) {
            return read_one(elements[0], member, member.schemas);
        }
        const Conjunction possible = with_alternatives(member.schemas);
        XmlValue list{Json::array()};
        for (const pugi::xml_node element : elements) {
            const size_t index = list.value.size();
            XmlValue item = read_one(element, member, schemas_of_item(possible, index));
            list.value.push_back(list.adopt(std::move(item), std::to_string(index), "*"));
        }
        // The schema may allow a list or something else.
        const bool may_be_other = may_be_object(possible) || !has_children(elements[0]);
        if (elements.size() == 1 && may_be_other &&
            !reading_.is_valid(list.value, member.schemas)) {
            XmlValue single = read_one(elements[0], member, member.schemas);
            if (!single.value.is_array() && reading_.is_valid(single.value, member.schemas)) {
                return single;
            }
        }
        return list;
    }

    // Whether a node that no property took has a property's name, and so was meant for it.
    bool is_misplaced(const std::string& name, const char* found, const Conjunction& possible,
                      XmlValue& object) {
        for (const XmlMember& member : reading_.members_of(possible)) {
            if (member.key != name && member.rules.name != name) {
                continue;
            }
            if (!object.value.contains(member.key) || object.value[member.key].empty()) {
                XmlValue stray;
                stray.add_mismatch(fmt::format("is {}, expected {}", found, describe_node(member)),
                                   member.schemas);
                object.adopt(std::move(stray), member.key, member.key);
            }
            return true;
        }
        return false;
    }

    XmlReading& reading_;
    pugi::xml_node element_;
    XmlElements children_;  // These two hold what no property has taken yet.
    std::vector<pugi::xml_attribute> attributes_;
    std::set<Conjunction> inlined_;
};

}  // namespace

XmlValue XmlReading::read_object(pugi::xml_node element, const Conjunction& possible) {
    return ObjectReading(*this, element).read(possible);
}

}  // namespace specgate::inline contracts
