#include "contracts/resources/read_back.h"

#include <algorithm>

#include <fmt/format.h>

#include "contracts/http/names.h"
#include "contracts/resources/view.h"
#include "specs/documents/json_text.h"
#include "specs/samples/sample.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// One schema for both directions often fails to mark what the service owns as readOnly.
bool is_written_for_input(const Interaction& write, const View& read) {
    const auto sent = property_names(schemas_at(write.inputs, {}));
    return !sent.empty() && sent != property_names(read.schemas(""));
}

// A service may spell a time, a URL or a decimal in its own way.
bool has_one_spelling(const Interaction& write, const Place& field) {
    const Json& sent = *find_value(write.inputs, field);
    const std::string format = format_of(schemas_at(write.inputs, field));
    return sent.is_number() || format.empty() || format == "email" || format == "date";
}

bool is_missing(const Interaction& read) {
    return read.response.status == 404 || read.response.status == 410;
}

void blame(Judgement& judgement, const Interaction& write, Rule rule, const std::string& place,
           const std::string& what) {
    const int status = write.response.status;
    judgement.violations.push_back({{rule, status, place},
                                    fmt::format("{}, but then {}", status, what),
                                    write.operation->position});
}

void blame_field(Judgement& judgement, const Interaction& write, const Interaction& read, Rule rule,
                 const Place& field) {
    const View view(read, write.inputs.body);
    const Json* shown = view.find(field.pointer);
    const auto text = [](const Json& value) { return abbreviate(compact_json(value), 60); };
    blame(judgement, write, rule, field.pointer,
          fmt::format("{} shows {} for {}, not {}", name_of(*read.operation),
                      shown ? text(*shown) : "nothing", field.pointer,
                      text(*find_value(write.inputs, field))));
}

// What a PATCH does not name stays. Only a loss counts, since one change may rightly cause another.
void blame_losses(Judgement& judgement, const View& old, const Interaction& patch,
                  const Interaction& after) {
    const View view(after, patch.inputs.body);
    for (const std::string& name : property_names(schemas_at(patch.inputs, {}))) {
        const std::string pointer = child_of({}, name).pointer;
        if (!patch.inputs.body.contains(name) && old.find(pointer) && !view.find(pointer)) {
            blame(judgement, patch, Rule::not_kept, pointer,
                  fmt::format("{} no longer shows {}, which the update did not name",
                              name_of(*after.operation), pointer));
        }
    }
}

// Whether the update gives another value to what the path names the resource by, or to a name
// from which the service has made that key.
bool may_have_renamed(const Interaction& before, const Interaction& write) {
    const View old(before, write.inputs.body);
    const auto is_key = [&](const Json* earlier) {
        return std::ranges::any_of(write.inputs.parameters, [&](const auto& entry) {
            return entry.first->location == Location::path && is_alike(entry.second, earlier);
        });
    };
    return std::ranges::any_of(places_of_scalars(write.inputs), [&](const Place& place) {
        const Json& sent = *find_value(write.inputs, place);
        const Json* earlier = place.parameter == nullptr ? old.find(place.pointer) : nullptr;
        const bool says_new =
            name_of(place).starts_with("new") && names_an_identity(name_of(place));
        return sent.is_string() && (says_new || (is_key(earlier) && !is_same(&sent, earlier)));
    });
}

std::string answer_of(const Interaction& read) {
    return fmt::format("{} answers {}", name_of(*read.operation), read.response.status);
}

}  // namespace

Judgement check_created(const Interaction& write, const Interaction& read) {
    Judgement judgement;
    if (is_missing(read)) {
        blame(judgement, write, Rule::not_created, "", answer_of(read));
        return judgement;
    }
    const View echo(write, write.inputs.body);
    const View view(read, write.inputs.body);
    const bool is_for_input = is_written_for_input(write, view);
    for (const Place& field : fields_of(write.inputs)) {
        const Json& sent = *find_value(write.inputs, field);
        const Json* echoed = echo.find(field.pointer);
        const Json* shown = view.find(field.pointer);
        const bool is_promised =
            echoed != nullptr ? is_alike(sent, echoed) && !is_same(echoed, shown) : is_for_input;
        const bool is_comparable =
            shown != nullptr ? has_one_spelling(write, field) &&
                                   shown->is_array() == sent.is_array() && !shown->is_object()
                             : !view.schemas(field.pointer).empty() && sent != false;
        if (is_promised && is_comparable && !is_alike(sent, shown)) {
            blame_field(judgement, write, read, Rule::not_stored, field);
        }
    }
    return judgement;
}

Judgement check_listed(const Interaction& write, const Interaction& list) {
    const Json body = parse_json(list.response.body).value_or(nullptr);
    const std::optional<std::string> pointer = find_list(body);
    const View echo(write, write.inputs.body);
    const std::set<std::string> listed =
        property_names(schemas_at(success_schema_of(*list.operation), pointer.value_or("") + "/0"));
    std::vector<Place> fields = fields_of(write.inputs);
    std::erase_if(fields, [&](const Place& field) {
        return !listed.contains(field.pointer.substr(1)) || !has_one_spelling(write, field);
    });
    if (!pointer || fields.empty()) {
        return {{}, "the list's items have nothing by which to tell the new one"};
    }
    const auto is_new_item = [&](const Json& item) {
        return std::ranges::all_of(fields, [&](const Place& field) {
            const Json* echoed = echo.find(field.pointer);
            const Json* shown = find_at(item, field.pointer);
            return is_alike(*find_value(write.inputs, field), shown) ||
                   (echoed && is_same(echoed, shown));
        });
    };
    const Json& items = *find_at(body, *pointer);
    Judgement judgement;
    if (std::any_of(items.begin(), items.end(), is_new_item)) {
        return judgement;
    }
    if (items.size() >= min_page_size) {
        return {{}, "the new item may be on a later page of the list"};
    }
    blame(judgement, write, Rule::not_listed, "", name_of(*list.operation) + " does not list it");
    return judgement;
}

Judgement check_updated(const Interaction& before, const Interaction& write,
                        const Interaction& after, const Json& sent_earlier) {
    Judgement judgement;
    const bool is_read_under_old_key = before.inputs.parameters == after.inputs.parameters;
    if (is_missing(after) && is_read_under_old_key && may_have_renamed(before, write)) {
        return {{}, "the update may have renamed it, and its new key is not known"};
    }
    if (is_missing(after)) {
        blame(judgement, write, Rule::not_updated, "", answer_of(after));
        return judgement;
    }
    const View old(before, write.inputs.body);
    const View echo(write, write.inputs.body);
    const View view(after, write.inputs.body);
    std::vector<Place> stale;
    size_t changes = 0;
    for (const Place& field : fields_of(write.inputs)) {
        const Json* earlier = old.find(field.pointer);
        const Json& sent = *find_value(write.inputs, field);
        const bool is_shown = earlier != nullptr || view.find(field.pointer) != nullptr ||
                              (!view.schemas(field.pointer).empty() && sent != false);
        // What is there may be the same value, as the service spells it.
        const bool is_resent = is_alike(sent, find_at(sent_earlier, field.pointer)) ||
                               (earlier != nullptr && !has_one_spelling(write, field));
        if (is_shown && !is_alike(sent, earlier) && !is_resent) {
            ++changes;
            if (is_same(earlier, view.find(field.pointer))) {
                stale.push_back(field);
            }
        }
    }
    const bool counts_all = stale.size() == changes || is_written_for_input(write, view);
    for (const Place& field : stale) {
        if (counts_all || is_alike(*find_value(write.inputs, field), echo.find(field.pointer))) {
            blame_field(judgement, write, after, Rule::not_updated, field);
        }
    }
    if (write.operation->method == "PATCH") {
        blame_losses(judgement, old, write, after);
    }
    judgement.doubt = changes == 0 ? "the update changes nothing that the read shows" : "";
    return judgement;
}

Judgement check_deleted(const Interaction& before, const Interaction& write,
                        const Interaction& after) {
    Judgement judgement;
    const std::string& earlier = before.response.body;
    const std::string& later = after.response.body;
    if (is_missing(after)) {
        return judgement;
    }
    if (parse_json(earlier).value_or(earlier) == parse_json(later).value_or(later)) {
        blame(judgement, write, Rule::not_deleted, "",
              answer_of(after) + ", with the same body as before");
    } else {
        judgement.doubt = "it can still be read, but has changed, as after a soft delete";
    }
    return judgement;
}

void make_different(Inputs& update, const Interaction& before, const PlaceFilter& stays) {
    const View old(before, update.body);
    for (const Place& field : fields_of(update)) {
        const Conjunction schemas = schemas_at(update, field);
        const std::string name = name_of(field);
        const Json* earlier = old.find(field.pointer);
        // An example's code or date may be the only one that the service knows.
        const auto is_shaped = [](const Schema* schema) {
            return schema->pattern || schema->format.starts_with("date");
        };
        const bool may_change =
            !schemas.empty() && !stays(field) && std::ranges::none_of(schemas, is_shaped);
        for (int ordinal = 0;
             may_change && ordinal < 3 && is_alike(*find_value(update, field), earlier);
             ++ordinal) {
            Inputs changed = update;
            const auto value = sample(
                *schemas[0], {.direction = Direction::request, .name = name, .ordinal = ordinal});
            set_value(changed, field, value.value_or(nullptr));
            if (value && is_valid(*update.content->schema, changed.body, {Direction::request})) {
                update = std::move(changed);
            }
        }
    }
}

}  // namespace specgate::inline contracts
