// What a request may do to the data that a service holds already, as far as the spec tells.
#pragma once

#include <vector>

#include "contracts/resources/resources.h"

namespace specgate::inline contracts {

enum class Reach {
    nothing,  // It reads or computes.
    adds,     // A POST to a collection, which may yet find or overwrite an item of the same name.
    named,    // Nothing tells what it does, so it may change each record that its inputs name.
    changes,  // It updates, deletes or acts on what is there.
};

Reach reach_of(const Resources& resources, const Operation& operation);

// By its method or by its name: DELETE /pets/{id}, POST /pets/{id}/remove.
bool is_removal(const Operation& operation);

// The inputs that say which records the request changes, or which one it adds to. A `resource` is
// null where the kind is unknown. A change without any may hit a whole collection.
std::vector<Mention> targets_in(const Resources& resources, const Operation& operation,
                                const Inputs& inputs);

// Whether a POST may only link to what exists elsewhere, as
// POST /teams/{id}/members does if it answers with one of /members/{id}.
bool may_attach(const Resources& resources, const Operation& operation);

}  // namespace specgate::inline contracts
