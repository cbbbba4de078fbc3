// Joins lists.
#pragma once

#include <iterator>
#include <vector>

namespace specgate {

template <typename Item>
void append(std::vector<Item>& list, std::vector<Item> more) {
    list.insert(list.end(), std::make_move_iterator(more.begin()),
                std::make_move_iterator(more.end()));
}

}  // namespace specgate
