// Whole-file reads, atomic writes and scratch folders.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace specgate {

std::string read_file(const std::filesystem::path& path);

// A reader sees the old contents or the new, never a part. Creates missing folders.
void write_file_atomically(const std::filesystem::path& path, std::string_view contents);

// A new private folder, removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace specgate
