#include "support/digest.h"

#include <fmt/format.h>

namespace specgate {

Digest& Digest::add(std::string_view bytes) {
    for (const char byte : bytes) {
        hash_ = (hash_ ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return *this;
}

std::string Digest::text() const {
    return fmt::format("{:016x}", hash_);
}

}  // namespace specgate
