// One round of matching two lists. Rounds go from the surest key to the least sure.
#pragma once

#include <list>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace specgate {

// Gives items of `unpaired` to the pairs that still lack their `side`, and takes them off the list.
// An empty key matches nothing, and equal keys are paired in order. Returns the pairs that it
// filled.
template <typename Pair, typename Item, typename PairKey, typename ItemKey>
std::vector<Pair*> pair_by_key(std::vector<Pair>& pairs, const Item* Pair::*side,
                               std::vector<const Item*>& unpaired, const PairKey& key_of_pair,
                               const ItemKey& key_of_item) {
    std::unordered_map<std::string, std::list<Pair*>> open;
    for (Pair& pair : pairs) {
        if (std::string key = pair.*side == nullptr ? key_of_pair(pair) : ""; !key.empty()) {
            open[std::move(key)].push_back(&pair);
        }
    }
    std::vector<Pair*> filled;
    for (const Item*& item : unpaired) {
        const auto found = open.empty() ? open.end() : open.find(key_of_item(*item));
        if (found != open.end() && !found->second.empty()) {
            filled.push_back(found->second.front());
            filled.back()->*side = std::exchange(item, nullptr);
            found->second.pop_front();
        }
    }
    std::erase(unpaired, nullptr);
    return filled;
}

}  // namespace specgate
