#include "mocks/state/shapes.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "specs/documents/uri.h"
#include "specs/schemas/children.h"

namespace specgate::mocks {
namespace {

constexpr int max_list_depth = 2;

bool is_among(const std::string& name, std::initializer_list<std::string_view> nouns) {
    return std::ranges::find(nouns, noun_of(name)) != nouns.end();
}

bool may_wrap(const std::string& name, const ResourceKind* resource) {
    return is_among(name, {"data", "result", "item", "value", "content", "record", "payload",
                           "embedded"}) ||
           (resource != nullptr && noun_of(name) == resource->noun);
}

bool is_trimming(const std::string& name) {
    return is_among(name, {"meta", "link", "included", "status", "success", "ok", "message", "code",
                           "error", "warning"});
}

// Keeps the list that is likeliest to be the items.
void search_lists(const Site& site, const ResourceKind* resource, int depth, int merit,
                  std::pair<int, std::optional<Site>>& best) {
    const Conjunction possible = with_alternatives(site.schemas);
    const Conjunction items = schemas_of_item(possible, 0);
    if (any_has_type(possible, Type::array) || !items.empty()) {
        merit += property_names(with_alternatives(items)).empty() ? 0 : 1;
        if (!best.second || merit > best.first) {
            best = {merit, Site{site.pointer, items}};
        }
        return;
    }
    for (const std::string& name :
         depth < max_list_depth ? property_names(possible) : std::set<std::string>()) {
        if (!is_trimming(name)) {
            search_lists({site.pointer + "/" + escape_pointer_token(name),
                          schemas_of_member(possible, name)},
                         resource, depth + 1, merit + (may_wrap(name, resource) ? 2 : -2), best);
        }
    }
}

}  // namespace

Site find_item_site(const Schema* schema, const ResourceKind* resource) {
    Site whole{"", schema != nullptr ? Conjunction{schema} : Conjunction()};
    if (find_key_property(whole.schemas, resource).is_firm) {
        return whole;
    }
    const Conjunction possible = with_alternatives(whole.schemas);
    const std::set<std::string> names = property_names(possible);
    for (const std::string& name : names) {
        const Conjunction inner = schemas_of_member(with_conjuncts(whole.schemas), name);
        const bool is_alone = std::ranges::count_if(names, is_trimming) + 1 == std::ssize(names);
        if (may_wrap(name, resource) && !property_names(with_alternatives(inner)).empty() &&
            (is_alone || find_key_property(inner, resource).is_firm)) {
            return {"/" + escape_pointer_token(name), inner};
        }
    }
    return whole;
}

std::optional<Site> find_list_site(const Schema* schema, const ResourceKind* resource) {
    std::pair<int, std::optional<Site>> best;
    if (schema != nullptr) {
        search_lists({"", {schema}}, resource, 0, 0, best);
    }
    return best.second;
}

KeyProperty find_key_property(const Conjunction& schemas, const ResourceKind* resource) {
    KeyProperty key;
    KeyFit best_fit = KeyFit::none;
    for (const std::string& name : property_names(with_alternatives(schemas))) {
        const KeyFit fit = resource != nullptr ? fit_as_key(*resource, name) : KeyFit::none;
        if (fit > best_fit) {
            key = {name, fit >= KeyFit::generic};
            best_fit = fit;
        }
    }
    return key;
}

}  // namespace specgate::mocks
