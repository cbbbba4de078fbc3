// Places in files, and the error that ends a command with exit code 2.
#pragma once

#include <stdexcept>
#include <string>

namespace specgate {

struct Position {
    std::string file;
    int line = 0;  // From 1; 0 when only the file is known.

    bool operator==(const Position&) const = default;
};

// "file:line", or "file" alone.
std::string to_string(const Position& position);

// Bad input or missing evidence. The message says what happened, where, and what to do.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message);
    Error(const Position& position, const std::string& message);

    // The two parts of the message. The position is empty if none was given.
    const Position& position() const { return position_; }
    const std::string& reason() const { return reason_; }

private:
    Position position_;
    std::string reason_;
};

}  // namespace specgate
