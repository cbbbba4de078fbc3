#include "contracts/xml/document.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "contracts/http/charsets.h"
#include "specs/documents/json_text.h"
#include "specs/documents/limits.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// Each level may become a list and an object.
constexpr int max_depth = max_json_depth / 2;
constexpr unsigned keeps_everything = pugi::parse_default | pugi::parse_fragment |
                                      pugi::parse_ws_pcdata | pugi::parse_doctype |
                                      pugi::parse_declaration;

std::string declared_charset(const std::string& bytes) {
    pugi::xml_document head;
    const size_t end = bytes.starts_with("<?xml") ? bytes.find("?>") : std::string::npos;
    head.load_buffer(bytes.data(), end == std::string::npos ? 0 : end + 2, keeps_everything,
                     pugi::encoding_utf8);
    return head.first_child().attribute("encoding").value();
}

bool is_control(unsigned char byte) {
    return byte < ' ' && byte != '\t' && byte != '\n';
}

// Finds what pugixml lets through, in a document whose references have been left as written.
class StrictReader : public pugi::xml_tree_walker {
public:
    explicit StrictReader(OwnEntities entities) : entities_(entities) {}

    bool for_each(pugi::xml_node& node) override {
        has_doctype_ = has_doctype_ || node.type() == pugi::node_doctype;
        if (depth() >= max_depth || ++nodes_ > max_json_values) {
            problem_ = fmt::format("it has over {} levels or {} nodes", max_depth, max_json_values);
        } else if (node.type() == pugi::node_element) {
            check_attributes(node);
        } else if (node.type() == pugi::node_pcdata) {
            check_references(node.value());
        }
        return problem_.empty();
    }

    const std::string& problem() const { return problem_; }

private:
    void check_attributes(pugi::xml_node element) {
        std::set<std::string_view> names;
        for (const pugi::xml_attribute attribute : element.attributes()) {
            check_references(attribute.value());
            if (!names.insert(attribute.name()).second || contains(attribute.value(), "<")) {
                problem_ = "an attribute is repeated, or holds a bare <";
            }
        }
    }

    void check_references(std::string_view text) {
        static const Pattern has_bare_ampersand(R"(&(?!(#\d+|#x[\da-fA-F]+|[\w.:-]+);))");
        static const Pattern has_own_entity(R"(&(?!#|(amp|lt|gt|quot|apos);))");
        if (!contains(text, "&")) {
            return;
        }
        if (has_bare_ampersand.matches(std::string(text))) {
            problem_ = "it has a bare &";
        } else if ((entities_ == OwnEntities::refused || !has_doctype_) &&
                   has_own_entity.matches(std::string(text))) {
            problem_ = "it uses an entity that XML does not predefine, and none is expanded";
        }
    }

    OwnEntities entities_;
    bool has_doctype_ = false;
    size_t nodes_ = 0;
    std::string problem_;
};

bool is_element_node(pugi::xml_node node) {
    return node.type() == pugi::node_element;
}

bool has_one_root(const pugi::xml_document& document) {
    return std::count_if(document.begin(), document.end(), is_element_node) == 1 &&
           trim(own_text(document)).empty();
}

}  // namespace

std::string parse_xml(const std::string& bytes, const std::string& charset, OwnEntities entities,
                      pugi::xml_document& document) {
    const std::optional<std::string> text =
        decode_charset(bytes, charset.empty() ? declared_charset(bytes) : charset);
    if (!text || std::ranges::any_of(*text, is_control)) {
        return "it has bytes that are no text in its encoding";
    }
    const auto load = [&](unsigned options) {
        return document.load_buffer(text->data(), text->size(), options, pugi::encoding_utf8);
    };
    if (const pugi::xml_parse_result parsed = load(keeps_everything & ~pugi::parse_escapes);
        !parsed) {
        return fmt::format("{} in line {}", lowercase(parsed.description()),
                           line_at(*text, std::min<size_t>(parsed.offset, text->size())));
    }
    if (!has_one_root(document)) {
        return "it is not one element";
    }
    StrictReader reader(entities);
    if (document.traverse(reader) && contains(*text, "&")) {
        load(keeps_everything);
    }
    return reader.problem();
}

std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

std::string_view namespace_of(std::string_view name, pugi::xml_node element) {
    if (name.starts_with("xml:")) {
        return "http://www.w3.org/XML/1998/namespace";
    }
    const size_t colon = name.find(':');
    const std::string declaration =
        colon == std::string_view::npos ? "xmlns" : fmt::format("xmlns:{}", name.substr(0, colon));
    while (!element.empty() && !element.attribute(declaration.c_str())) {
        element = element.parent();
    }
    return element.attribute(declaration.c_str()).value();
}

bool is_markup(pugi::xml_attribute attribute, pugi::xml_node element) {
    const std::string_view name = attribute.name();
    return name.starts_with("xml") ||
           (contains(name, ":") && namespace_of(name, element).ends_with("XMLSchema-instance"));
}

bool has_children(pugi::xml_node element) {
    return std::any_of(element.begin(), element.end(), is_element_node);
}

std::string own_text(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node child : element.children()) {
        if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata) {
            text += child.value();
        }
    }
    return text;
}

}  // namespace specgate::inline contracts
