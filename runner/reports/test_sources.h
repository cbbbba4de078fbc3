// The source files of a checkout, by the names that stack traces give them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline runner {

// It reads nothing until it is asked.
class TestSources {
public:
    explicit TestSources(std::filesystem::path folder) : folder_(std::move(folder)) {}

    // The path from the folder. `name` may be absolute, or lack its folders; of several such files
    // it is the one whose folders `context` names best. Empty if there is none, or no best.
    std::string find(std::string_view name, std::string_view context);

    // Of a path that find() gave. None if the file cannot be read.
    const std::vector<std::string_view>& lines_of(const std::string& path);

private:
    struct File {
        std::string text;
        std::vector<std::string_view> lines;
    };

    void list_files();

    std::filesystem::path folder_;
    std::optional<std::multimap<std::string, std::string>> paths_;  // By their last part.
    std::map<std::string, File> files_;
};

}  // namespace specgate::inline runner
