// What OpenAPI links add to the resources that the paths show.
#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/resources.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

// Whether a link from `source` tells of what `source` has just made, and not of its owner, say.
bool tells_of_product(const Operation& source, const ResourceKind& resource,
                      const std::string& expression) {
    const std::string field = expression.substr(expression.find_last_of("/.") + 1);
    const auto depth = std::ranges::count(expression, '/');
    const bool is_own_key =
        split_words(field).size() == 1 && (depth <= 1 || contains(expression, "#/data/"));
    return source.method == "POST" &&
           (is_own_key ||
            (!resource.noun.empty() && contains(noun_of(source.path), resource.noun)));
}

}  // namespace

void Resources::add_links_of(const Operation& source) {
    for (const Response& response : source.responses) {
        for (const Link& link : response.links) {
            if (response.status.starts_with('2')) {
                add_link(source, link);
            }
        }
    }
}

void Resources::add_link(const Operation& source, const Link& link) {
    const std::vector<std::string> name = split(link.target, ' ');
    const Operation* target = find(name[0], link.target.substr(name[0].size() + 1));
    links_.emplace(target, std::pair(&source, &link));
    for (const auto& [linked_name, value] : link.parameters) {
        const std::string expression = value->is_string() ? value->get<std::string>() : "";
        const Parameter* parameter = find_parameter(*target, linked_name);
        const bool is_new_value =
            contains(expression, "$response.") || contains(expression, "$request.body");
        if (parameter != nullptr && is_new_value && target != &source) {
            add_linked(source, *target, *parameter, expression);
        }
    }
}

void Resources::add_linked(const Operation& source, const Operation& target,
                           const Parameter& parameter, const std::string& expression) {
    ResourceKind* resource = nullptr;
    if (parameter.location == Location::path) {
        resource = find_item(path_through(target.path, parameter.name));
    } else if (parameter.required && source.method == "POST") {
        ResourceKind*& linked = by_expression_[{&source, expression}];
        if (linked == nullptr) {
            linked = &resources_.emplace_back(ResourceKind{.key = parameter.name});
        }
        resource = linked;
        resource->reader = target.method == "GET" ? &target : resource->reader;
        resource->deleter = target.method == "DELETE" ? &target : resource->deleter;
        by_link_[&parameter] = resource;
    }
    // Only a creation or a read is repeated for the sake of an id.
    if (resource == nullptr || (source.method != "POST" && source.method != "GET")) {
        return;
    }
    const bool is_own = tells_of_product(source, *resource, expression) ||
                        (source.method == "POST" && target.method == "DELETE");
    const bool is_better = resource->creator == nullptr || (is_own && !resource->is_creators_own) ||
                           (is_own && resource->creator->method == "PUT");
    if (is_better) {
        resource->creator = &source;
        resource->is_creators_own = is_own;
    }
    if (resource->creator == &source) {
        resource->expression = expression;
    }
}

std::vector<std::pair<const Operation*, const Link*>> Resources::links_to(
    const Operation& target) const {
    std::vector<std::pair<const Operation*, const Link*>> links;
    for (auto [entry, end] = links_.equal_range(&target); entry != end; ++entry) {
        links.push_back(entry->second);
    }
    return links;
}

const Parameter* find_parameter(const Operation& operation, const std::string& linked_name) {
    const auto found = std::ranges::find_if(operation.parameters, [&](const Parameter& parameter) {
        return linked_name == parameter.name ||
               linked_name == std::string(name_of(parameter.location)) + "." + parameter.name;
    });
    return found == operation.parameters.end() ? nullptr : &*found;
}

}  // namespace specgate::inline contracts
