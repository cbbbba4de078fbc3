// Takes a checkout's own place out of texts that name its files.
#pragma once

#include <string>

namespace specgate::inline runner {

// "<dir>/tests/a.py" for "ROOT/tests/a.py". An empty root, or "/", changes nothing.
std::string mask_root(std::string text, const std::string& root);

// "tests/a.py" for the same.
std::string from_root(std::string text, const std::string& root);

}  // namespace specgate::inline runner
