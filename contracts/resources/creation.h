// Finds the id of a resource in the exchange that made it, or that lists it.
#pragma once

#include <optional>
#include <string>

#include "contracts/http/http.h"
#include "contracts/resources/resources.h"

namespace specgate::inline contracts {

// A request and its answer.
struct Interaction {
    const Operation* operation = nullptr;
    Inputs inputs;
    HttpResponse response;
};

// A value, and where in the response it was. One from the request has neither pointer nor header.
struct Extract {
    Json value;
    std::optional<std::string> pointer;
    std::string header;
    bool is_last_segment = false;  // Of the URL that is there.
    bool is_guess = false;         // Only a loose likeness of names speaks for it.
};

// A link's value: a constant, "$response.body#/id", or text with expressions in braces.
std::optional<Extract> evaluate_expression(const Json& expression, const Interaction& call);

// The id by the Location header alone.
std::optional<Extract> find_id_in_location(const ResourceKind& resource, const Interaction& call);

// The id by a link, by the names in the response and the request, or by the Location header.
std::optional<Extract> find_id(const ResourceKind& resource, const Interaction& call);

// Whether the answer is a list with an item of that id.
bool lists_id(const Interaction& list, const ResourceKind& resource, const Json& id);

// The JSON pointer of the list that is the body, or that its envelope holds.
std::optional<std::string> find_list(const Json& body);

}  // namespace specgate::inline contracts
