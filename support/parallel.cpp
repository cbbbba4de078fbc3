#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace specgate {

void for_each_index(size_t count, size_t threads, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    const auto take_turns = [&] {
        try {
            for (size_t index = next++; index < count; index = next++) {
                work(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min(std::max<size_t>(threads, 1), count));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, take_turns);
    }
    std::ranges::for_each(workers, &std::future<void>::get);
}

}  // namespace specgate
