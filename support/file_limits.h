// How large a file may be. docs/reference/limits.md states these for users.
#pragma once

#include <cstdint>
#include <string>

#include "support/error.h"

namespace specgate {

// A spec, a config, a test's source, or whatever comes through a pipe.
constexpr std::uintmax_t max_source_size = std::uintmax_t{128} << 20;

// A report or a run record.
constexpr std::uintmax_t max_file_size = std::uintmax_t{2048} << 20;

inline void require_size_within(std::uintmax_t size, std::uintmax_t limit,
                                const std::string& path) {
    if (size > limit) {
        throw Error({path}, "it is larger than " + std::to_string(limit >> 20) +
                                " MiB, which is the most that is read");
    }
}

}  // namespace specgate
