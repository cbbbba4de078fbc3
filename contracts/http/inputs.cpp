#include "contracts/http/inputs.h"

#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/children.h"

namespace specgate::inline contracts {
namespace {

Json& root_of(Inputs& inputs, const Place& place) {
    return place.parameter != nullptr ? inputs.parameters[place.parameter] : inputs.body;
}

void add_scalars(const Json& value, const Place& place, std::vector<Place>& places) {
    if (value.is_primitive()) {
        places.push_back(place);
        return;
    }
    for (const auto& child : value.items()) {
        add_scalars(child.value(), child_of(place, child.key()), places);
    }
}

}  // namespace

Place child_of(const Place& place, const std::string& token) {
    return {place.parameter, place.pointer + "/" + escape_pointer_token(token)};
}

std::string name_of(const Place& place) {
    std::string name = place.parameter != nullptr ? place.parameter->name : "";
    for (std::string_view rest = place.pointer; !rest.empty();) {
        std::string token = take_pointer_token(rest);
        if (token.find_first_not_of("0123456789") != std::string::npos) {
            name = std::move(token);
        }
    }
    return name;
}

Place parent_of(const Place& place) {
    return {place.parameter, place.pointer.substr(0, place.pointer.rfind('/'))};
}

bool is_within(const Place& place, const Place& outer) {
    return place.parameter == outer.parameter &&
           (place.pointer + "/").starts_with(outer.pointer + "/");
}

bool is_in_path(const Place& place) {
    return place.parameter != nullptr && place.parameter->location == Location::path;
}

const Json* find_value(const Inputs& inputs, const Place& place) {
    if (place.parameter == nullptr) {
        return inputs.content != nullptr ? find_at(inputs.body, place.pointer) : nullptr;
    }
    const auto found = inputs.parameters.find(place.parameter);
    return found != inputs.parameters.end() ? find_at(found->second, place.pointer) : nullptr;
}

void set_value(Inputs& inputs, const Place& place, Json value) {
    root_of(inputs, place)[Json::json_pointer(place.pointer)] = std::move(value);
}

void erase_value(Inputs& inputs, const Place& place) {
    if (const Json::json_pointer pointer(place.pointer); !pointer.empty()) {
        root_of(inputs, place)[pointer.parent_pointer()].erase(pointer.back());
    } else if (place.parameter != nullptr) {
        inputs.parameters.erase(place.parameter);
    } else {
        inputs.content = nullptr;
        inputs.body = nullptr;
    }
}

std::vector<const Schema*> schemas_at(const Inputs& inputs, const Place& place) {
    if (place.parameter != nullptr) {
        return schemas_at(place.parameter->schema, place.pointer);
    }
    return schemas_at(inputs.content != nullptr ? inputs.content->schema : nullptr, place.pointer);
}

std::vector<Place> places_of_scalars(const Inputs& inputs) {
    std::vector<Place> places;
    for (const auto& [parameter, value] : inputs.parameters) {
        add_scalars(value, {parameter}, places);
    }
    if (inputs.content != nullptr) {
        add_scalars(inputs.body, {}, places);
    }
    return places;
}

}  // namespace specgate::inline contracts
