// Copies files from the working tree into a checkout, so that they work there.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace specgate::inline repository {

// The roots of the working tree and of a scratch checkout.
struct Relocation {
    std::filesystem::path from;
    std::filesystem::path to;
};

// Copies a file or folder, unless the checkout has one of that name. Links and launchers that name
// the working tree then name the checkout, so that a workspace's packages are the checkout's own,
// and its `pip install` leaves the user's environment alone. Throws an Error if the copy fails.
void relocate(const std::string& path, const Relocation& roots);

// Whether a file or folder holds more than `limit` bytes.
bool is_larger_than(std::uintmax_t limit, const std::filesystem::path& path);

}  // namespace specgate::inline repository
