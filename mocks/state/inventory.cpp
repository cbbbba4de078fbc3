#include "mocks/state/inventory.h"

#include "mocks/requests/refusal.h"
#include "mocks/requests/statuses.h"
#include "mocks/state/addresses.h"
#include "mocks/state/ids.h"
#include "specs/documents/json_text.h"

namespace specgate::mocks {
namespace {

std::optional<Reply> usual_reply(const Operation* operation, const std::string& example,
                                 const Composer& composer) {
    try {
        if (operation != nullptr) {
            return composer.compose(*operation, {usual_status(*operation), "", example});
        }
    } catch (const Refusal&) {
        // Its schema allows nothing, which a call to it will report.
    }
    return std::nullopt;
}

// No request has this address. It is in the store once no given items are left to add.
std::string mark_of(const std::string& collection) {
    return collection + "/#given";
}

}  // namespace

std::optional<Item> Inventory::find(const Kind& kind, const std::string& address,
                                    const std::vector<Json>& ids) {
    const bool has_id = kind.resource != nullptr;
    const std::string collection = has_id ? address.substr(0, address.rfind('/')) : "";
    if (has_id && !kind.is_open) {
        add_given_items(kind, collection, {ids.begin(), ids.end() - 1});
    }
    if (const Item* item = store_.find(address)) {
        return item->standing == Standing::gone ? std::nullopt : std::optional(*item);
    }
    if (!kind.is_open) {
        return std::nullopt;
    }
    return Item{.address = address,
                .collection = collection,
                .id = has_id ? compact_json(ids.back()) : "",
                .fields = compact_json(given_fields(kind, "")),
                .standing = Standing::given};
}

void Inventory::add_given_items(const Kind& kind, const std::string& collection,
                                const std::vector<Json>& ids) {
    if (store_.find(mark_of(collection)) != nullptr ||
        (is_below_created_ && kind.creator != nullptr)) {
        return;
    }
    withhold_given_items(collection);
    add_listed_items(kind, collection, ids);
    for (const GivenId& given : kind.given_ids) {
        std::vector<Json> own = ids;
        own.push_back(given.value);
        const std::string address = address_of(kind.item_path, own);
        if (store_.find(address) == nullptr) {
            store_.put({address, collection, compact_json(given.value),
                        compact_json(given_fields(kind, given.example)), 0, Standing::given});
        }
    }
}

void Inventory::withhold_given_items(const std::string& collection) {
    store_.put({.address = mark_of(collection), .standing = Standing::gone});
}

// A list's made-up items are real only where no client can add any.
void Inventory::add_listed_items(const Kind& kind, const std::string& collection,
                                 std::vector<Json> ids) {
    const std::optional<Reply> reply = usual_reply(kind.lister, "", composer_);
    if (!reply || reply->content == nullptr ||
        (kind.creator != nullptr && reply->provenance != Provenance::fixture)) {
        return;
    }
    const Site site = find_list_site(reply->content->schema, kind.resource).value_or(Site());
    const Json* list = find_at(reply->value, site.pointer);
    const std::string key = find_key_property(site.schemas, kind.resource).name;
    ids.emplace_back();
    for (const Json& fields : list != nullptr && list->is_array() ? *list : Json::array()) {
        const size_t serial = store_.next_serial("given");
        const std::optional<Json> id = as_id(fields.contains(key) ? fields[key] : fields, kind);
        ids.back() = id.value_or(nullptr);
        const std::string address = id && kind.resource
                                        ? address_of(kind.item_path, ids)
                                        : collection + "/#given-" + std::to_string(serial);
        if (store_.find(address) == nullptr) {
            store_.put({address, collection, compact_json(ids.back()), compact_json(fields), serial,
                        Standing::given});
        }
    }
}

Json Inventory::given_fields(const Kind& kind, const std::string& example) const {
    const std::optional<Reply> reply = usual_reply(kind.reader, example, composer_);
    if (!reply || reply->content == nullptr) {
        return sample(schemas_of(kind), composer_.rules_for(0)).value_or(Json::object());
    }
    const Json* fields =
        find_at(reply->value, find_item_site(reply->content->schema, kind.resource).pointer);
    return fields != nullptr ? *fields : Json::object();
}

}  // namespace specgate::mocks
