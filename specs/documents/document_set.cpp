#include "specs/documents/document_set.h"

#include <set>

#include <fmt/format.h>

#include "specs/documents/limits.h"
#include "specs/documents/uri.h"

namespace specgate::inline specs {

Node DocumentSet::open(const std::string& address, NamedSchemas named) {
    if (const auto known = documents_.find(address); known != documents_.end()) {
        return known->second.root();
    }
    const std::optional<std::string> bytes = files_.read(address);
    if (!bytes) {
        return {};
    }
    const Document& document =
        documents_.try_emplace(address, address, *bytes, named).first->second;
    paths_.push_back(address);
    return document.root();
}

Node DocumentSet::open_referenced(const std::string& address, Node reference) {
    try {
        return open(address);
    } catch (const Error& error) {
        reference.fail(fmt::format("in $ref \"{}\": {}", reference.text(), error.what()));
    }
}

Node DocumentSet::follow(Node node) {
    std::set<const Json*> seen;
    while (const Node reference = node["$ref"]) {
        if (!seen.insert(&reference.value()).second) {
            reference.fail("this $ref leads back to itself and never to a definition");
        }
        if (seen.size() > max_reference_chain) {
            reference.fail(
                fmt::format("this $ref is in a chain of more than {}", max_reference_chain));
        }
        const Reference target = parse_reference(reference.text());
        const std::string address = resolve_address(node.document().path(), target.address);
        const Node root = open_referenced(address, reference);
        const bool is_pointer = target.fragment.empty() || target.fragment.starts_with('/');
        node = is_pointer ? root.at_pointer(target.fragment) : Node();
        if (!node) {
            fail_unresolved(reference, root ? "" : address);
        }
    }
    return node;
}

void fail_unresolved(Node reference, const std::string& address) {
    std::string cause = "points to nothing";
    if (has_scheme(address)) {
        cause = "is remote, and specgate fetches nothing; save a copy beside the spec";
    } else if (!address.empty()) {
        cause = "needs the file " + address + ", which does not exist";
    }
    reference.fail(fmt::format("$ref \"{}\" {}", reference.text(), cause));
}

}  // namespace specgate::inline specs
