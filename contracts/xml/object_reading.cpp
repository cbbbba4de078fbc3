// Gives each attribute and child of an element to the property that it stands for.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "contracts/xml/reading.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate {
namespace {

using Elements = std::vector<pugi::xml_node>;

// Such as xmlns and xsi:type, which are about the document and not about the value.
bool is_markup(pugi::xml_attribute attribute, pugi::xml_node element) {
    const std::string_view name = attribute.name();
    return name.starts_with("xml") ||
           (contains(name, ":") && namespace_of(name, element).ends_with("XMLSchema-instance"));
}

bool is_required(const Conjunction& possible, const std::string& key) {
    return std::ranges::any_of(possible, [&](const Schema* schema) {
        return std::ranges::count(schema->required, key) > 0;
    });
}

std::string describe_node(const XmlMember& member) {
    if (member.rules.node == XmlNode::attribute) {
        return "the attribute " + member.rules.name;
    }
    if (member.rules.node == XmlNode::text || member.rules.node == XmlNode::none) {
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
        std::map<std::string, Elements> others;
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
                    reading_.read_text(attribute.value(), schemas_of_member(possible, name));
            }
        }
        return object;
    }

private:
    XmlValue read_described(const Conjunction& possible) {
        XmlValue object{Json::object()};
        const std::vector<XmlMember>& members = reading_.members_of(possible);
        for (const XmlMember& member : members) {
            std::optional<XmlValue> found = read_member(member, members);
            if (!found && is_required(possible, member.key)) {
                found = read_absence(member);
            }
            if (found) {
                object.value[member.key] = object.adopt(std::move(*found), member.key, member.key);
            }
        }
        return object;
    }

    std::optional<XmlValue> read_member(const XmlMember& member,
                                        const std::vector<XmlMember>& all) {
        if (member.rules.node == XmlNode::attribute) {
            return read_attribute(member);
        }
        if (member.rules.node == XmlNode::none &&
            may_be_object(with_alternatives(member.schemas))) {
            return read_inlined(member);
        }
        if (member.rules.node == XmlNode::text || member.rules.node == XmlNode::none) {
            const std::string text = own_text(element_);
            return trim(text).empty()
                       ? std::nullopt
                       : std::optional(XmlValue{reading_.read_text(text, member.schemas)});
        }
        const Elements elements = take_elements(member, all);
        return elements.empty() ? std::nullopt : std::optional(read_elements(member, elements));
    }

    // An empty list, empty text and null may each leave no trace.
    std::optional<XmlValue> read_absence(const XmlMember& member) const {
        const auto is_not_sent = [&](const Schema* schema) {
            return is_withheld(*schema, reading_.direction());
        };
        const XmlNode node = member.rules.node;
        if (std::ranges::any_of(member.schemas, is_not_sent) ||
            (!member.is_bare_list && (node == XmlNode::unstated || node == XmlNode::element))) {
            return std::nullopt;
        }
        const Json empty = member.is_bare_list     ? Json::array()
                           : node == XmlNode::text ? Json("")
                                                   : Json::object();
        if (node != XmlNode::attribute && reading_.is_valid(empty, member.schemas)) {
            return XmlValue{empty};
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
        const bool is_list = may_be_list(with_alternatives(member.schemas));
        XmlValue read{is_list ? read_words(text, member.schemas)
                              : reading_.read_text(text, member.schemas)};
        const std::string& uri = member.rules.namespace_uri;
        if (!uri.empty() && !member.rules.prefix.empty() &&
            (!contains(name, ":") || namespace_of(name, element_) != uri)) {
            read.add_mismatch(fmt::format("is not in the namespace \"{}\"", uri), member.schemas);
        }
        return read;
    }

    Json read_words(const std::string& text, const Conjunction& schemas) const {
        Json list = Json::array();
        for (const std::string& word : split(text, ' ')) {
            if (!word.empty()) {
                list.push_back(reading_.read_text(
                    word, schemas_of_item(with_alternatives(schemas), list.size())));
            }
        }
        return list;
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

    // An element goes to the member that has its name, before one that has it as an alias. Of
    // members that share a name or an alias, each takes one element.
    Elements take_elements(const XmlMember& member, const std::vector<XmlMember>& all) {
        Elements taken;
        std::erase_if(children_, [&](pugi::xml_node child) {
            const auto is_name = [&](const std::string& name) {
                return has_xml_name(child.name(), name);
            };
            const auto is_named = [&](const XmlMember& other) {
                const std::string& uri = other.rules.namespace_uri;
                return other.rules.node != XmlNode::attribute && is_name(other.rules.name) &&
                       (uri.empty() || uri == namespace_of(child.name(), child));
            };
            const auto is_later_rival = [&](const XmlMember& other) {
                return &other > &member && other.rules.node != XmlNode::attribute &&
                       (is_name(other.rules.name) || std::ranges::any_of(other.aliases, is_name));
            };
            const bool is_own =
                is_named(member) ||
                ((is_name(member.rules.name) || std::ranges::any_of(member.aliases, is_name)) &&
                 std::ranges::none_of(all, is_named));
            if (!is_own || (!taken.empty() && !member.is_bare_list &&
                            std::ranges::any_of(all, is_later_rival))) {
                return false;
            }
            taken.push_back(child);
            return true;
        });
        return taken;
    }

    XmlValue read_one(pugi::xml_node element, const XmlMember& member, const Conjunction& schemas) {
        XmlValue read = reading_.read_element(element, schemas);
        check_element_name(element, {.namespace_uri = member.rules.namespace_uri}, member.schemas,
                           read);
        return read;
    }

    XmlValue read_elements(const XmlMember& member, const Elements& elements) {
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
        const auto is_no_list = [](const Schema* schema) {
            return schema->nullable ||
                   (!schema->types.empty() && schema->types != std::vector{Type::array});
        };
        if (elements.size() == 1 && std::ranges::any_of(possible, is_no_list) &&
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
    Elements children_;  // These two hold what no property has taken yet.
    std::vector<pugi::xml_attribute> attributes_;
    std::set<Conjunction> inlined_;
};

}  // namespace

XmlValue XmlReading::read_object(pugi::xml_node element, const Conjunction& possible) {
    return ObjectReading(*this, element).read(possible);
}

}  // namespace specgate
