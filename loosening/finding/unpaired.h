// Pairs the items of base with those of head, in rounds from the surest likeness to the least sure.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace specgate::inline loosening {

// The items that have no partner on the other side yet.
template <typename Item>
struct Unpaired {
    std::vector<const Item*> lost;    // Of base.
    std::vector<const Item*> gained;  // Of head.

    // One round: gives each lost item the first gained one that is like it, and removes both.
    auto take_pairs(const auto& are_alike) {
        std::vector<std::pair<const Item*, const Item*>> pairs;
        std::erase_if(lost, [&](const Item* before) {
            const auto after = std::ranges::find_if(
                gained, [&](const Item* one) { return are_alike(*before, *one); });
            if (after == gained.end()) {
                return false;
            }
            pairs.emplace_back(before, *after);
            gained.erase(after);
            return true;
        });
        return pairs;
    }
};

}  // namespace specgate::inline loosening
