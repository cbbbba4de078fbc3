#include "specs/loader/links.h"

#include <algorithm>

#include "specs/documents/uri.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

// "GET /pets/{id}" for "#/paths/~1pets~1{id}/get".
std::string name_in(const std::string& reference) {
    const Reference target = parse_reference(reference);
    const std::vector<std::string> tokens = pointer_tokens(target.fragment);
    const bool is_local = !has_scheme(target.address) && tokens.size() == 3;
    return is_local ? uppercase(tokens[2]) + " " + tokens[1] : reference;
}

Link read_link(const std::string& name, Node node) {
    Link link{.name = name,
              .target = node["operationRef"] ? name_in(node["operationRef"].text())
                                             : node["operationId"].text(),
              .position = node.position()};
    for (const auto& [parameter, value] : node["parameters"].members()) {
        link.parameters[parameter] = &value.value();
    }
    if (const Node body = node["requestBody"]) {
        link.body = &body.value();
    }
    return link;
}

}  // namespace

std::vector<Link> read_links(Loading& loading, Node response) {
    std::vector<Link> links;
    try {
        for (const auto& [name, node] : response["links"].members()) {
            links.push_back(read_link(name, loading.documents.follow(node)));
        }
    } catch (const Error& error) {
        loading.warn(error.position(), error.reason());
    }
    return links;
}

void resolve_links(Loading& loading, std::vector<Operation>& operations) {
    std::map<std::string, std::string> names;
    for (const Operation& operation : operations) {
        names.emplace(name_of(operation), name_of(operation));
        if (!operation.id.empty()) {
            names.emplace(operation.id, name_of(operation));
        }
    }
    const auto resolve = [&](Link& link) {
        const auto found = names.find(link.target);
        if (found == names.end()) {
            loading.warn(link.position, "this link is not followed: the spec has no operation \"" +
                                            link.target + "\"");
        }
        link.target = found == names.end() ? "" : found->second;
    };
    for (Operation& operation : operations) {
        for (Response& response : operation.responses) {
            std::ranges::for_each(response.links, resolve);
            std::erase_if(response.links, [](const Link& link) { return link.target.empty(); });
        }
    }
}

}  // namespace specgate::inline specs
