// Searches and transforms lists.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "support/lists.h"

namespace specgate::inline assertions {

// The first item that passes `test`, or null.
auto* find_first(auto&& items, const auto& test) {
    const auto found = std::ranges::find_if(items, test);
    return found == std::ranges::end(items) ? nullptr : &*found;
}

// What a map holds under `key`, or null.
auto* find_value(auto& map, const auto& key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

// Copies of the items that pass `test`.
template <typename Items>
auto filtered(const Items& items, const auto& test) {
    std::vector<typename Items::value_type> kept;
    std::ranges::copy_if(items, std::back_inserter(kept), test);
    return kept;
}

// What `change` gives for each item in turn.
auto transformed(const auto& items, const auto& change) {
    std::vector<std::decay_t<decltype(std::invoke(change, *items.begin()))>> results;
    results.reserve(items.size());
    std::ranges::transform(items, std::back_inserter(results), change);
    return results;
}

// The address of each item that `is_wanted` accepts.
template <typename Item>
std::vector<const Item*> pointers_to(const std::vector<Item>& items, const auto& is_wanted) {
    std::vector<const Item*> pointers;
    for (const Item& item : items) {
        if (is_wanted(item)) {
            pointers.push_back(&item);
        }
    }
    return pointers;
}

template <typename Item>
std::vector<const Item*> pointers_to(const std::vector<Item>& items) {
    return pointers_to(items, [](const Item&) { return true; });
}

}  // namespace specgate::inline assertions
