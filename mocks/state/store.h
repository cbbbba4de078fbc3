// What a stateful mock remembers, in bounded memory. It does no locking.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace specgate::mocks {

enum class Standing {
    given,    // By the spec or a fixture.
    created,  // By a client.
    gone,     // Remembered only so that it is not given again.
};

struct Item {
    std::string address;     // Its path: "/pets/7".
    std::string collection;  // The path that it was posted to, which need not be above `address`.
    // As JSON text, whose size is known, and is a fraction of a value's.
    std::string id;
    std::string fields;
    size_t serial = 0;  // Seeds what is made up for it.
    Standing standing = Standing::created;
};

struct StoreLimits {
    size_t items = 10'000;
    size_t bytes = size_t{64} * 1024 * 1024;
};

class Store {
public:
    Store() = default;
    explicit Store(StoreLimits limits) : limits_(limits) {}

    // Null if there is none. It is valid until the next change.
    const Item* find(const std::string& address) const;

    // Those posted to the collection or directly below it, oldest first.
    std::vector<const Item*> list(const std::string& collection) const;

    // An update keeps its place in lists. Beyond the limits, the oldest items are forgotten.
    void put(Item item);

    // With all that lies below it or was posted there.
    void erase(const std::string& address);

    // Counts up from 0, separately for each name.
    size_t next_serial(const std::string& name) { return serials_[name]++; }

private:
    void forget(const std::string& address);

    StoreLimits limits_;
    std::map<std::uint64_t, Item> items_;  // By age.
    std::map<std::string, std::uint64_t> ages_;
    std::map<std::string, size_t> serials_;
    std::uint64_t next_age_ = 0;
    size_t bytes_ = 0;
};

}  // namespace specgate::mocks
