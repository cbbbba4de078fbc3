#include "loosening/settings/formats/entry.h"
#include "specs/documents/document.h"

namespace specgate::inline loosening {
namespace {

void flatten(Node node, const std::string& key, ConfigEntries& entries) {
    if (node.is_object()) {
        for (const auto& [name, member] : node.members()) {
            flatten(member, key_within(key, name), entries);
        }
    } else if (node.is_list()) {
        for (const Node& item : node.items()) {
            flatten(item, key, entries);
        }
    } else {
        entries.push_back({key, node.text(), node.position().line});
    }
}

}  // namespace

ConfigEntries data_entries(const std::string& path, const std::string& text) {
    ConfigEntries entries;
    flatten(Document(path, text).root(), "", entries);
    return entries;
}

}  // namespace specgate::inline loosening
