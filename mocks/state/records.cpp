#include "mocks/state/records.h"

#include <fmt/format.h>

#include "mocks/answers/fitting.h"
#include "mocks/requests/refusal.h"
#include "mocks/requests/statuses.h"
#include "mocks/state/ids.h"
#include "specs/documents/json_text.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

constexpr size_t max_patch_steps = 1'000;
constexpr size_t max_copied_bytes = size_t{1} << 20;

// The properties that a client may send, each with its default, or null.
std::map<std::string, const Json*> writable_properties(const Conjunction& schemas) {
    std::map<std::string, const Json*> writable;
    const Conjunction possible = with_alternatives(schemas);
    for (const std::string& name : property_names(possible)) {
        const Conjunction own = with_conjuncts(schemas_of_member(possible, name));
        if (std::ranges::none_of(own, &Schema::read_only)) {
            writable[name] = nullptr;
        }
    }
    // The default of one alternative is not that of another.
    for (auto& [name, usual] : writable) {
        for (const Schema* schema :
             with_conjuncts(schemas_of_member(with_conjuncts(schemas), name))) {
            usual = schema->default_value && !schema->write_only ? &schema->default_value.value()
                                                                 : usual;
        }
    }
    return writable;
}

void merge_into(Json& fields, const Json& changes) {
    if (!fields.is_object() || !changes.is_object()) {
        fields = changes;
        return;
    }
    for (const auto& change : changes.items()) {
        merge_into(fields[change.key()], change.value());
    }
}

[[noreturn]] void refuse_patch(const std::string& reason, const Operation& operation) {
    const int usual = documents(operation, 422) ? 422 : 400;
    throw refusal(documents(operation, 409) ? 409 : usual, "patch", "body",
                  "the patch cannot be applied: " + reason, &operation);
}

Json apply_step(const Json& fields, const Json& step, const Operation& operation) {
    try {
        return fields.patch(Json::array({step}));
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        refuse_patch(std::string(trim(message.substr(message.find(']') + 1))), operation);
    }
}

// Each `copy` may double the item's size and its depth, so both are checked step by step.
Json apply_steps(Json fields, const Json& steps, const Operation& operation) {
    if (steps.size() > max_patch_steps) {
        refuse_patch(fmt::format("it has more than {} steps", max_patch_steps), operation);
    }
    const size_t room = compact_json(fields).size() + compact_json(steps).size() + max_copied_bytes;
    for (const Json& step : steps) {
        fields = apply_step(fields, step, operation);
        if (const std::string text = compact_json(fields);
            text.size() > room || !parse_json(text)) {
            refuse_patch("the item would be too large, or nested too deeply", operation);
        }
    }
    return fields;
}

// A response may be the id alone.
bool is_bare_id(const Conjunction& schemas) {
    const Conjunction possible = with_alternatives(schemas);
    return property_names(possible).empty() && !any_has_type(possible, Type::object) &&
           (any_has_type(possible, Type::string) || any_has_type(possible, Type::integer));
}

}  // namespace

Conjunction schemas_of(const Kind& kind) {
    if (kind.reader != nullptr && success_schema_of(*kind.reader) != nullptr) {
        return find_item_site(success_schema_of(*kind.reader), kind.resource).schemas;
    }
    if (kind.lister != nullptr) {
        return find_list_site(success_schema_of(*kind.lister), kind.resource)
            .value_or(Site())
            .schemas;
    }
    return find_item_site(kind.creator ? success_schema_of(*kind.creator) : nullptr, kind.resource)
        .schemas;
}

Submission read_submission(const RoutedRequest& call, const Kind& kind) {
    const Inputs& inputs = call.check.inputs;
    if (inputs.content == nullptr || call.check.has_unread_body) {
        return {Json::object()};
    }
    Site site = find_item_site(inputs.content->schema, kind.resource);
    // What looks like an envelope may be the item's only property.
    if (!site.pointer.empty() &&
        (find_at(inputs.body, site.pointer) == nullptr ||
         property_names(with_alternatives(schemas_of(kind))).contains(site.pointer.substr(1)))) {
        site = {"", {inputs.content->schema}};
    }
    const Json sent =
        travelling_part(*find_at(inputs.body, site.pointer), site.schemas, Direction::request);
    return {travelling_part(sent, site.schemas, Direction::response), site.schemas};
}

Json made_up_fields(const Kind& kind, const Submission& sent, const Reply& creation,
                    const SampleRules& rules) {
    Json fields = Json::object();
    const auto add = [&](const Json& made_up) {
        if (made_up.is_object()) {
            fields.update(made_up);
        }
    };
    add(sample(schemas_of(kind), rules).value_or(nullptr));
    if (creation.content != nullptr) {
        const Site site = find_item_site(creation.content->schema, kind.resource);
        const Json* written = find_at(creation.value, site.pointer);
        const bool is_written = written != nullptr && creation.provenance != Provenance::generated;
        add(is_written ? *written : sample(site.schemas, rules).value_or(nullptr));
    }
    for (const auto& writable : writable_properties(sent.schemas)) {
        fields.erase(writable.first);
    }
    return fields;
}

Json replaced(const Json& fields, const Submission& sent) {
    const std::map<std::string, const Json*> writable = writable_properties(sent.schemas);
    if (!fields.is_object() || !sent.fields.is_object()) {
        return sent.fields;
    }
    Json next = writable.empty() && !sent.fields.empty() ? Json::object() : fields;
    for (const auto& [name, usual] : writable) {
        next.erase(name);
        if (usual != nullptr) {
            next[name] = *usual;
        }
    }
    next.update(sent.fields);
    return next;
}

Json patched(const Json& fields, const Submission& sent, const RoutedRequest& call) {
    const std::string type =
        essence_of(find_header(call.request.headers, "Content-Type").value_or(""));
    Json next = fields;
    if (sent.fields.is_array() && (type == "application/json-patch+json" || fields.is_object())) {
        next = apply_steps(fields, sent.fields, *call.operation);
    } else if (type == "application/merge-patch+json") {
        next.merge_patch(sent.fields);
    } else {
        merge_into(next, sent.fields);
    }
    return next;
}

std::optional<Json> view_of(const Item& item, const Kind& kind, const Conjunction& schemas,
                            const Composer& composer) {
    Json fields = parse_json(item.fields).value_or(Json::object());
    const Json id = parse_json(item.id).value_or(nullptr);
    if (kind.resource != nullptr && fields.is_object() && is_bare_id(schemas)) {
        return retyped(id, schemas);
    }
    const KeyProperty key = find_key_property(schemas, kind.resource);
    if (!key.name.empty() && fields.is_object() && (key.is_firm || !fields.contains(key.name))) {
        const Conjunction own = schemas_of_member(with_conjuncts(schemas), key.name);
        fields[key.name] = retyped(id, own).value_or(id);
    }
    return fit_to(fields, schemas, composer.rules_for(item.serial));
}

void show_item(const Item& item, const Kind& kind, const Composer& composer, Reply& reply) {
    if (reply.content == nullptr) {
        return;
    }
    const Site site = find_item_site(reply.content->schema, kind.resource);
    if (std::optional<Json> view = view_of(item, kind, site.schemas, composer)) {
        offer_value(reply, site.pointer, std::move(*view));
    }
}

}  // namespace specgate::mocks
