#include "mocks/state/listing.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "mocks/state/paging.h"
#include "specs/documents/json_text.h"
#include "specs/samples/scalars.h"
#include "specs/schemas/children.h"

namespace specgate::mocks {
namespace {

// The values that each property must have one of.
using Filters = std::map<std::string, Json>;

// "?status=sold" filters on the items' "status".
Filters filters_of(const Inputs& inputs, const Conjunction& item_schemas) {
    Filters filters;
    for (const std::string& name : property_names(with_alternatives(item_schemas))) {
        for (const auto& [parameter, value] : inputs.parameters) {
            if (parameter->location == Location::query && !value.is_object() &&
                noun_of(parameter->name) == noun_of(name) && !is_about_paging(parameter->name)) {
                filters[name] = as_list(value);
            }
        }
    }
    return filters;
}

bool passes(const Json& view, const Filters& filters) {
    return std::ranges::all_of(filters, [&](const auto& filter) {
        const Json own = as_list(view.contains(filter.first) ? view[filter.first] : Json());
        const auto is_alike = [](const Json& one, const Json& other) {
            return one.is_object() || plain_text(one) == plain_text(other);
        };
        return std::find_first_of(own.begin(), own.end(), filter.second.begin(),
                                  filter.second.end(), is_alike) != own.end();
    });
}

}  // namespace

void show_list(const std::vector<const Item*>& items, const Kind& kind, const RoutedRequest& call,
               const Composer& composer, Reply& reply) {
    const Schema* schema = reply.content != nullptr ? reply.content->schema : nullptr;
    const std::optional<Site> site = find_list_site(schema, kind.resource);
    if (!site) {
        return;
    }
    const auto view = [&](const Item* item) {
        return view_of(*item, kind, site->schemas, composer).value_or(nullptr);
    };
    const Filters filters = filters_of(call.check.inputs, site->schemas);
    std::vector<const Item*> passing = items;
    std::erase_if(passing, [&](const Item* item) {
        return !filters.empty() && !passes(view(item), filters);
    });

    const Conjunction list_schemas = schemas_at(schema, site->pointer);
    const CountRange allowed = common_range(list_schemas, &Schema::item_count);
    const bool is_unique = std::ranges::any_of(list_schemas, &Schema::unique_items);
    const Page page = choose_page(call.check.inputs, passing.size(), allowed.most);
    Json shown = Json::array();
    const auto add = [&](Json value) {
        if (!value.is_null() && !(is_unique && std::count(shown.begin(), shown.end(), value) > 0)) {
            shown.push_back(std::move(value));
        }
    };
    for (size_t index = page.first; index < page.end; ++index) {
        add(view(passing[index]));
    }
    // A list that may not be so short is filled up with made-up items.
    const Json* made_up = find_at(reply.value, site->pointer);
    for (size_t index = 0;
         made_up && made_up->is_array() && index < made_up->size() && shown.size() < allowed.least;
         ++index) {
        add((*made_up)[index]);
    }
    describe_page(page, *call.operation, site->pointer, reply);
    offer_value(reply, site->pointer, std::move(shown));
}

}  // namespace specgate::mocks
