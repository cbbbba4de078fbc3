// A value kept as the events that would build it, in a quarter of the memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/json.h"

namespace specgate::inline specs {

class ValueBuilder;

class ValueTape {
public:
    // These record what ValueBuilder's would build.
    void add(Json scalar, int line, std::string_view spelling);
    void open(Json::value_t type, int line);
    void close();
    void add_key(std::string_view key, int line);
    void add_merge_key(int line);
    bool expects_key() const { return !open_.empty() && open_.back().expects_key; }

    size_t depth() const { return open_.size(); }

    // False where building may fail, or show an `$id` or an anchor that any reference may name.
    bool can_wait() const { return can_wait_; }

    void play(ValueBuilder& builder) const;

private:
    enum class Kind : uint8_t { text, scalar, list, object, end, key, merge_key };

    struct Event {
        int line = 0;
        uint32_t size = 0;  // Of its part of `texts_`.
        Kind kind = Kind::end;
    };
    struct Container {
        bool is_object = false;
        bool expects_key = false;
        size_t first_key = 0;  // In `key_hashes_`.
    };

    void record(Kind kind, int line, std::string_view text = "");
    void record_value(Kind kind, int line, std::string_view text = "");

    std::vector<Event> events_;
    std::string texts_;
    std::vector<Json> scalars_;  // Those that are not text.
    std::vector<Container> open_;
    std::vector<size_t> key_hashes_;  // Of the open objects.
    bool can_wait_ = true;
};

}  // namespace specgate::inline specs
