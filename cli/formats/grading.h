// Makes an item of each kind of finding, and decides how grave CI is to show it.
#pragma once

#include "cli/formats/items.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline cli::reports {

Item item_of(const Result& result);
Item item_of(const Finding& finding);
Item item_of(const Loosening& loosening, const Policy& policy);
Item item_of(const ChangedBehaviour& behaviour, const Policy& policy);
Item item_of(const SpecChange& change, const Policy& policy);

}  // namespace specgate::inline cli::reports
