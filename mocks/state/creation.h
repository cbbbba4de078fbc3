// Makes a new item, and tells the client where it is.
#pragma once

#include <optional>
#include <vector>

#include "mocks/state/inventory.h"

namespace specgate::mocks {

class Creation {
public:
    Creation(const RoutedRequest& call, const Kind& kind, const Composer& composer, Store& store)
        : call_(call), kind_(kind), composer_(composer), store_(store) {}

    // Under the id that the client sent, or a new one. Throws a Refusal with 409 for an id that is
    // taken, if the operation documents that, and with 507 if no id is left.
    Item make(const Submission& sent, const Reply& reply, Inventory& inventory);

    // `ids` are those of the address.
    Item make_at(const std::string& address, const std::vector<Json>& ids, const Submission& sent,
                 const Reply& reply);

private:
    std::string find_address(const Submission& sent, std::vector<Json>& ids, Inventory& inventory);
    void add_parent_ids(Json& fields) const;

    const RoutedRequest& call_;
    const Kind& kind_;
    const Composer& composer_;
    Store& store_;
};

// The submission itself, or one for each item if it is a list.
std::vector<Submission> split_submission(const Submission& sent);

// The id that the client has chosen, if it is one.
std::optional<Json> id_in(const Submission& sent, const Kind& kind);

// In Location, and wherever a link looks for the id.
void tell_address(const Item& item, const Kind& kind, const RoutedRequest& call, Reply& reply);

}  // namespace specgate::mocks
