#include "support/error.h"

namespace specgate {

std::string to_string(const Position& position) {
    return position.line > 0 ? position.file + ":" + std::to_string(position.line) : position.file;
}

Error::Error(const std::string& message) : std::runtime_error(message), reason_(message) {}

Error::Error(const Position& position, const std::string& message)
    : std::runtime_error(to_string(position) + ": " + message),
      position_(position),
      reason_(message) {}

}  // namespace specgate
