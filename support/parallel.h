// Independent pieces of work, shared among threads.
#pragma once

#include <cstddef>
#include <functional>

namespace specgate {

// Calls `work` for each index below `count`; each thread takes the next that no other has taken.
// After an exception no further piece is begun, and it is thrown here once all threads have ended.
void for_each_index(size_t count, size_t threads, const std::function<void(size_t)>& work);

// The same, with a thread for each core.
void for_each_index(size_t count, const std::function<void(size_t)>& work);

void side_by_side(const std::function<void()>& first, const std::function<void()>& second);

}  // namespace specgate
