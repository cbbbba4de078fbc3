// Where files come from: a folder on disk, or a git revision.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace specgate {

class FileTree {
public:
    virtual ~FileTree() = default;

    // The file's bytes, or nothing if there is no such file. Throws Error if it is unreadable.
    virtual std::optional<std::string> read(const std::string& path) const = 0;
};

// Reads paths relative to `origin`, and refuses any that leads out of `boundary`.
class DiskTree : public FileTree {
public:
    DiskTree(std::filesystem::path origin, const std::filesystem::path& boundary);

    std::optional<std::string> read(const std::string& path) const override;

private:
    std::filesystem::path origin_;
    std::filesystem::path boundary_;
};

// The file as UTF-8 with LF line ends; empty if there is none.
std::string text_in(const FileTree& tree, const std::string& path);

// The repository that holds `file`, or the file's own folder outside one.
std::filesystem::path boundary_of(const std::filesystem::path& file);

}  // namespace specgate
