// What each operation does to the things that an API keeps.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "contracts/resources/resources.h"

namespace specgate::mocks {

// An id that the spec gives as an example.
struct GivenId {
    Json value;
    std::string example;  // Its name, if it has one.
};

// A kind of thing. Any of the pointers may be null.
struct Kind {
    const ResourceKind* resource = nullptr;  // Null where its items have no ids of their own.
    std::string item_path;  // The resource's; a made-up one where its id travels outside the path.
    const Parameter* id = nullptr;
    const Operation* creator = nullptr;
    const Operation* reader = nullptr;
    const Operation* lister = nullptr;
    std::vector<GivenId> given_ids;
    bool is_open = false;  // Nothing tells which exist, so each does until it is deleted.
};

enum class Action { none, create, list, refill, read, replace, patch, remove };

struct Role {
    Action action = Action::none;
    const Kind* kind = nullptr;
    // What must exist, for each parameter of the path in turn, up to the operation's own item.
    // Null for a parameter that names no thing.
    std::vector<const Kind*> ancestors;
    const Parameter* linked_id = nullptr;  // Set where a link says that this is the item's id.
};

class Roles {
public:
    explicit Roles(const Api& api);

    const Role& of(const Operation& operation) const { return roles_.at(&operation); }

private:
    void add_kind(const ResourceKind& resource);
    void add_ancestors(const Operation& operation, Role& role);
    void assign_linked_role(const Operation& operation, Role& role);
    void assign_item_role(const Operation& operation, Role& role) const;
    void assign_other_role(const Operation& operation, Role& role);
    const Kind* kind_posted_by(const Operation* post);
    const Operation* find_lister(const std::string& path) const;

    Resources resources_;
    std::map<std::string, Kind> kinds_;  // By the shape of the item's path, or of the collection's.
    std::map<const Operation*, Role> roles_;
};

}  // namespace specgate::mocks
