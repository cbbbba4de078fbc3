#include "runner/records/shard.h"

#include <charconv>

#include "support/digest.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr int max_shards = 10'000;

// 0 unless the whole text is a number.
int number_in(std::string_view text) {
    int number = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

Shard parse_shard(const std::string& text) {
    if (text.empty()) {
        return {};
    }
    const std::vector<std::string> parts = split(text, '/');
    Shard shard{number_in(trim(parts.front())), number_in(trim(parts.back()))};
    if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count ||
        shard.count > max_shards) {
        throw Error("--shard takes I/N, with I from 1 to N, such as 2/4; not \"" + text + "\"");
    }
    return shard;
}

std::string to_string(const Shard& shard) {
    return std::to_string(shard.index) + "/" + std::to_string(shard.count);
}

bool is_in_shard(std::string_view name, const Shard& shard) {
    // The digest's low bits depend only on those of the letters, so the high ones are folded in.
    const std::uint64_t hash = Digest().add(name).number();
    return shard.count == 0 ||
           static_cast<int>((hash ^ (hash >> 32)) % shard.count) == shard.index - 1;
}

}  // namespace specgate::inline runner
