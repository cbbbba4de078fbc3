// Which items exist: those that clients have stored, and those that the spec and the fixtures give.
#pragma once

#include <optional>
#include <vector>

#include "mocks/state/records.h"

namespace specgate::mocks {

// A view of the store below one call's path. Given items enter the store when their collection is
// first looked at, since there is one collection for each id above it.
class Inventory {
public:
    Inventory(Store& store, const Composer& composer) : store_(store), composer_(composer) {}

    // `ids` are those of the item's path, in order. Nothing if it is unknown or was deleted.
    std::optional<Item> find(const Kind& kind, const std::string& address,
                             const std::vector<Json>& ids);

    // `ids` are those above the collection.
    void add_given_items(const Kind& kind, const std::string& collection,
                         const std::vector<Json>& ids);

    // From now on, the collection has only what clients put there.
    void withhold_given_items(const std::string& collection);

    // From now on, collections that clients can post to start empty.
    void enter_created_item() { is_below_created_ = true; }

private:
    void add_listed_items(const Kind& kind, const std::string& collection, std::vector<Json> ids);
    Json given_fields(const Kind& kind, const std::string& example) const;

    Store& store_;
    const Composer& composer_;
    bool is_below_created_ = false;
};

}  // namespace specgate::mocks
