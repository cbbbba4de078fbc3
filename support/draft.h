// A file's next contents, safely on disk beside it until they take its place.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "support/descriptor.h"

namespace specgate {

// A file's draft always has the same name, so one that a killed run left goes with the next write.
class FileDraft {
public:
    // Creates missing folders. Throws an Error, and leaves the file alone, if the disk is full.
    FileDraft(std::filesystem::path path, std::string_view contents);
    ~FileDraft();
    FileDraft(const FileDraft&) = delete;
    FileDraft& operator=(const FileDraft&) = delete;

    void publish();

private:
    void open_alone();
    [[noreturn]] void give_up();

    std::filesystem::path path_;    // As the user wrote it.
    std::filesystem::path target_;  // With links followed.
    std::filesystem::path draft_;
    std::optional<Descriptor> file_;
};

// False, with errno set, if not all could be written.
bool write_all(const Descriptor& file, std::string_view contents);

}  // namespace specgate
