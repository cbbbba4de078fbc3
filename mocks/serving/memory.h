// All that a mock remembers from one request to the next.
#pragma once

#include <mutex>

#include "mocks/requests/journal.h"
#include "mocks/requests/troubles.h"
#include "mocks/serving/mock.h"
#include "mocks/state/store.h"

namespace specgate::mocks {

struct Mock::Memory {
    const MockSettings settings;
    Troubles troubles;
    Journal journal;

    std::mutex edition_mutex;
    std::shared_ptr<const Edition> edition;
    std::string broken_edit;

    std::mutex store_mutex;
    Store store;
};

}  // namespace specgate::mocks
