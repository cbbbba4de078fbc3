// Reads a config in XML, such as Maven's. An entry's key is the path of its element or attribute.
#include <algorithm>

#include <pugixml.hpp>

#include "loosening/settings/formats/entry.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr int max_element_depth = 64;

// A Maven profile that has to be asked for does not change what runs.
bool is_dormant_profile(pugi::xml_node element) {
    const pugi::xml_node activation = element.child("activation");
    return std::string_view(element.name()) == "profile" &&
           trim(activation.child_value("activeByDefault")) != "true" &&
           !trim(activation.child("property").child_value("name")).starts_with('!');
}

class XmlFlattener {
public:
    XmlFlattener(const std::string& path, const std::string& text) {
        for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
            line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
        }
        const pugi::xml_parse_result result = document_.load_buffer(
            text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!result) {
            throw Error({path, line_at(result.offset)}, result.description());
        }
    }

    ConfigEntries flatten() {
        visit(document_.document_element(), {}, 0);
        return std::move(entries_);
    }

private:
    int line_at(std::ptrdiff_t offset) const {
        const auto end = std::ranges::lower_bound(line_ends_, offset);
        return 1 + static_cast<int>(end - line_ends_.begin());
    }

    // Maven's ${name}, where the file itself defines it.
    std::string resolved(std::string_view value) const {
        if (!value.starts_with("${") || !value.ends_with('}')) {
            return std::string(value);
        }
        const std::string name(value.substr(2, value.size() - 3));
        const pugi::xml_node property =
            document_.document_element().child("properties").child(name.c_str());
        return std::string(property ? trim(property.child_value()) : value);
    }

    // A Maven plugin's key is its artifactId, so that its settings can be told from another's.
    void visit(pugi::xml_node element, ConfigEntry entry, int depth) {
        if (depth > max_element_depth || is_dormant_profile(element)) {
            return;
        }
        const std::string name = element.name();
        const std::string artifact(trim(element.child_value("artifactId")));
        entry.key = key_within(entry.key, name == "plugin" ? artifact : name);
        entry.line = line_at(element.offset_debug());
        if (name == "plugin" && !contains(artifact, "surefire")) {
            entry.owner = artifact;
        } else if (name == "execution" && trim(element.child_value("id")) != "default-test") {
            entry.owner = element.child("id") ? trim(element.child_value("id")) : entry.owner;
        }
        for (const pugi::xml_attribute attribute : element.attributes()) {
            entries_.push_back({key_within(entry.key, attribute.name()), attribute.value(),
                                entry.line, entry.owner});
        }
        if (const std::string_view text = trim(element.child_value()); !text.empty()) {
            entries_.push_back({entry.key, resolved(text), entry.line, entry.owner});
        }
        for (const pugi::xml_node child : element.children()) {
            if (child.type() == pugi::node_element) {
                visit(child, entry, depth + 1);
            }
        }
    }

    pugi::xml_document document_;
    std::vector<std::ptrdiff_t> line_ends_;
    ConfigEntries entries_;
};

}  // namespace

ConfigEntries xml_entries(const std::string& path, const std::string& text) {
    return XmlFlattener(path, text).flatten();
}

}  // namespace specgate::inline loosening
