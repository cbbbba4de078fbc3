#include "mocks/state/creation.h"

#include "contracts/http/names.h"
#include "mocks/requests/refusal.h"
#include "mocks/requests/statuses.h"
#include "mocks/state/addresses.h"
#include "mocks/state/ids.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

// More than a store holds, so that a free id is found if there is one.
constexpr int max_id_attempts = 12'000;

void tell_linked_id(const Json& id, const std::string& expression, Reply& reply) {
    constexpr std::string_view header = "$response.header.";
    if (expression.starts_with("$response.body")) {
        const std::string pointer = parse_reference(expression).fragment;
        if (find_at(reply.value, pointer) != nullptr && !offer_value(reply, pointer, id)) {
            offer_value(reply, pointer, plain_text(id));
        }
    } else if (expression.starts_with(header) &&
               lowercase(expression) != "$response.header.location") {
        offer_header(reply, {expression.substr(header.size()), plain_text(id)});
    }
}

}  // namespace

Item Creation::make(const Submission& sent, const Reply& reply, Inventory& inventory) {
    std::vector<Json> ids = path_values_of(*call_.operation, call_.check.inputs);
    const std::string collection = address_of(call_.operation->path, ids);
    std::string address;
    if (kind_.resource != nullptr) {
        ids.resize(static_cast<size_t>(std::ranges::count(kind_.item_path, '{')));
        address = find_address(sent, ids, inventory);
    } else {
        inventory.add_given_items(kind_, collection, ids);
        ids = {store_.next_serial("without id")};
        address = collection + "/#" + plain_text(ids[0]);
    }
    Item item = make_at(address, ids, sent, reply);
    item.collection = collection;
    item.id = compact_json(ids.back());
    return item;
}

// Sets the last of `ids`.
std::string Creation::find_address(const Submission& sent, std::vector<Json>& ids,
                                   Inventory& inventory) {
    const Operation& operation = *call_.operation;
    const std::string& path = kind_.item_path;
    if (const std::optional<Json> chosen = id_in(sent, kind_)) {
        ids.back() = *chosen;
        std::string address = address_of(path, ids);
        const std::optional<Item> earlier = inventory.find(kind_, address, ids);
        // The spec's example of a new item often has the id that is its example of an old one.
        if (earlier && earlier->standing == Standing::created && documents(operation, 409)) {
            throw refusal(409, "state", "body", abbreviate(address, 200) + " exists already",
                          &operation);
        }
        return address;
    }
    const Conjunction schemas = schemas_of(kind_);
    const KeyProperty key = find_key_property(schemas, kind_.resource);
    const Conjunction property =
        key.name.empty() ? Conjunction() : schemas_of_member(with_conjuncts(schemas), key.name);
    for (int attempt = 0; attempt < max_id_attempts; ++attempt) {
        const std::optional<Json> id =
            make_id(kind_, property, composer_.rules_for(0), store_.next_serial("id " + path));
        if (!id) {
            break;
        }
        ids.back() = *id;
        if (!inventory.find(kind_, address_of(path, ids), ids)) {
            return address_of(path, ids);
        }
    }
    throw refusal(507, "state", "path", "no unused id was found that " + path + " allows");
}

Item Creation::make_at(const std::string& address, const std::vector<Json>& ids,
                       const Submission& sent, const Reply& reply) {
    const size_t serial = store_.next_serial(name_of(*call_.operation));
    Json fields = made_up_fields(kind_, sent, reply, composer_.rules_for(serial));
    const bool has_id = kind_.resource != nullptr;
    fields.erase(find_key_property(schemas_of(kind_), kind_.resource).name);
    add_parent_ids(fields);
    return {.address = address,
            .collection = has_id ? address.substr(0, address.rfind('/')) : "",
            .id = has_id ? compact_json(ids.back()) : "",
            .fields = compact_json(replaced(fields, sent)),
            .serial = serial};
}

// A comment below /posts/{postId} or /posts/{id} has that "postId".
void Creation::add_parent_ids(Json& fields) const {
    const std::string& path = call_.operation->path;
    const Conjunction schemas = with_conjuncts(schemas_of(kind_));
    for (const auto& [parameter, value] : call_.check.inputs.parameters) {
        const size_t place = path.find("/{" + parameter->name + "}");
        const std::string owner = noun_of(split(path.substr(0, place), '/').back());
        const std::string own = noun_of(parameter->name);
        for (const std::string& name :
             place != std::string::npos ? property_names(schemas) : std::set<std::string>()) {
            if (noun_of(name) == (own == "id" ? owner + own : own) && fields.contains(name)) {
                fields[name] = retyped(value, schemas_of_member(schemas, name)).value_or(value);
            }
        }
    }
}

std::vector<Submission> split_submission(const Submission& sent) {
    if (!sent.fields.is_array()) {
        return {sent};
    }
    std::vector<Submission> each;
    for (const Json& fields : sent.fields) {
        each.push_back({fields, schemas_of_item(with_alternatives(sent.schemas), each.size())});
    }
    return each;
}

std::optional<Json> id_in(const Submission& sent, const Kind& kind) {
    KeyProperty key = find_key_property(schemas_of(kind), kind.resource);
    key = key.name.empty() ? find_key_property(sent.schemas, kind.resource) : key;
    return sent.fields.contains(key.name) ? as_id(sent.fields[key.name], kind) : std::nullopt;
}

void tell_address(const Item& item, const Kind& kind, const RoutedRequest& call, Reply& reply) {
    if (kind.resource == nullptr) {
        return;
    }
    if (kind.creator == call.operation) {
        tell_linked_id(parse_json(item.id).value_or(nullptr), kind.resource->expression, reply);
    }
    if (kind.resource->item_path.empty() ||
        (reply.status != 201 && !find_header(reply.headers, "Location"))) {
        return;
    }
    const bool has_final_slash = kind.reader != nullptr && kind.reader->path.ends_with('/');
    const std::string path = item.address + (has_final_slash ? "/" : "");
    const std::string origin =
        "http://" + find_header(call.request.headers, "Host").value_or("localhost");
    // The header's schema may ask for the base path, forbid it, or want a whole URL.
    const std::vector<std::string> starts{call.prefix, call.base_path, "", origin + call.prefix,
                                          origin + call.base_path};
    for (const std::string& start : starts) {
        if (offer_header(reply, {"Location", start + path})) {
            return;
        }
    }
}

}  // namespace specgate::mocks
