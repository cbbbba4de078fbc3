// A short fingerprint that is the same on every machine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace specgate {

// FNV-1a. It tells whether something changed, and is no defence against forgery.
class Digest {
public:
    Digest& add(std::string_view bytes);

    std::uint64_t number() const { return hash_; }
    std::string text() const;

private:
    std::uint64_t hash_ = 0xcbf29ce484222325;
};

}  // namespace specgate
