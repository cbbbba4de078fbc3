#include "contracts/resources/view.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "contracts/http/names.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

std::string letters_of(const Json& value) {
    return join(split_words(plain_text(value)), "");
}

void add_fields(const Inputs& inputs, const Place& place, std::vector<Place>& fields) {
    const Json& value = *find_value(inputs, place);
    const std::string name = name_of(place);
    const auto is_hidden = [](const Schema* schema) {
        return schema->write_only || schema->format == "binary";
    };
    if (names_a_secret(name) || names_bookkeeping(name) || names_an_id(name) ||
        std::ranges::any_of(schemas_at(inputs, place), is_hidden)) {
        return;
    }
    if (value.is_object()) {
        for (const auto& member : value.items()) {
            add_fields(inputs, child_of(place, member.key()), fields);
        }
    } else if (!place.pointer.empty() && !value.empty() &&
               std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_primitive))) {
        fields.push_back(place);
    }
}

}  // namespace

View::View(const Interaction& call, const Json& sent)
    : body_(parse_json(call.response.body).value_or(nullptr)),
      schema_(success_schema_of(*call.operation)) {
    for (auto member = body_.begin(); body_.is_object() && member != body_.end(); ++member) {
        const bool wraps = is_envelope(member.key()) || body_.size() == 1;
        if (wraps && member->is_object() && !sent.contains(member.key())) {
            root_ = child_of({}, member.key()).pointer;
        }
    }
}

const Json* View::find(const std::string& pointer) const {
    const Json* value = find_at(body_, root_ + pointer);
    return value != nullptr && !value->is_null() ? value : nullptr;
}

std::vector<const Schema*> View::schemas(const std::string& pointer) const {
    return schemas_at(schema_, root_ + pointer);
}

bool is_alike(const Json& sent, const Json* shown) {
    if (shown == nullptr) {
        return false;
    }
    if (sent.is_number() && shown->is_number()) {
        return std::abs(sent.get<double>() - shown->get<double>()) <=
               std::max(0.005, std::abs(sent.get<double>()) / 1e7);
    }
    if (sent.is_array()) {
        const auto is_shown = [&](const Json& item) {
            return std::any_of(shown->begin(), shown->end(),
                               [&](const Json& other) { return is_alike(item, &other); });
        };
        return std::all_of(sent.begin(), sent.end(), is_shown);
    }
    return letters_of(sent) == letters_of(*shown);
}

bool is_same(const Json* one, const Json* other) {
    return one == nullptr || other == nullptr ? one == other : *one == *other;
}

std::vector<Place> fields_of(const Inputs& inputs) {
    std::vector<Place> fields;
    if (inputs.content != nullptr) {
        add_fields(inputs, {}, fields);
    }
    return fields;
}

}  // namespace specgate::inline contracts
