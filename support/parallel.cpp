#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace specgate {
namespace {

constexpr size_t max_cores = 8;  // More would only wait for git and the disk.

}  // namespace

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
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min(threads, count)) {
        others.push_back(std::async(std::launch::async, take_turns));
    }
    take_turns();
    std::ranges::for_each(others, &std::future<void>::get);
}

void for_each_index(size_t count, const std::function<void(size_t)>& work) {
    for_each_index(count, std::min<size_t>(std::thread::hardware_concurrency(), max_cores), work);
}

void side_by_side(const std::function<void()>& first, const std::function<void()>& second) {
    std::future<void> other = std::async(std::launch::async, second);
    first();
    other.get();
}

}  // namespace specgate
