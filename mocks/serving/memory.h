// All that a mock remembers from one request to the next.
#pragma once

#include <mutex>

#include "mocks/requests/injected_faults.h"
#include "mocks/requests/journal.h"
#include "mocks/serving/mock.h"
#include "mocks/state/store.h"

namespace specgate::mocks {

struct Mock::Memory {
    const MockSettings settings;
    FaultInjector faults;
    Journal journal;

    std::mutex spec_mutex;
    std::shared_ptr<const LoadedSpec> loaded;
    std::string broken_edit;

    std::mutex store_mutex;
    Store store;
};

}  // namespace specgate::mocks
