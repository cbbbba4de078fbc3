// One share of a run that several machines make together.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline runner {

struct Shard {
    int index = 0;  // From 1.
    int count = 0;  // 0 for a run that is whole.

    std::string commit;         // Of the checkout that it ran in, if that is known.
    bool was_admitted = false;  // The service took its credentials.
};

// Reads "2/4". An empty text stands for a whole run. Throws an Error for anything else.
Shard parse_shard(const std::string& text);

std::string to_string(const Shard& shard);

// The same on every machine, whatever other names there are. A whole run holds every name.
bool is_in_shard(std::string_view name, const Shard& shard);

}  // namespace specgate::inline runner
