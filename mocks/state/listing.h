// Shows stored items as a list: filtered, paged and counted as the usual parameter names ask.
#pragma once

#include <vector>

#include "mocks/state/records.h"

namespace specgate::mocks {

void show_list(const std::vector<const Item*>& items, const Kind& kind, const RoutedRequest& call,
               const Composer& composer, Reply& reply);

}  // namespace specgate::mocks
