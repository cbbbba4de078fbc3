#include "runner/secrets/env_files.h"

#include <algorithm>

#include <unistd.h>

#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

namespace fs = std::filesystem;

bool is_env_file(const fs::path& path) {
    const std::string name = path.filename();
    const bool is_sample = name.ends_with("example") || name.ends_with("sample") ||
                           name.ends_with("template") || name.ends_with("dist");
    std::error_code unreadable;
    return (name.starts_with(".env") || name.ends_with(".env")) && !is_sample &&
           fs::is_regular_file(path, unreadable) && access(path.c_str(), R_OK) == 0;
}

// A quoted value may span lines. Another ends with its line, or at a comment.
std::string_view value_opening(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    if (text.starts_with('"') || text.starts_with('\'')) {
        return text.substr(1, text.find(text[0], 1) - 1);
    }
    const std::string_view line = text.substr(0, text.find('\n'));
    return trim(line.substr(0, line.find(" #")));
}

void add_settings(std::string_view text, std::vector<EnvSetting>& settings) {
    for (size_t sign = 0; (sign = text.find('=', sign)) != std::string_view::npos;
         sign = text.find('\n', sign)) {
        const size_t line = text.rfind('\n', sign) + 1;
        settings.push_back({std::string(trim(text.substr(line, sign - line))),
                            std::string(value_opening(text.substr(sign + 1)))});
    }
}

}  // namespace

std::vector<EnvSetting> read_env_files(const fs::path& folder) {
    std::vector<EnvSetting> settings;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        if (is_env_file(entry.path())) {
            add_settings(read_text(entry.path()), settings);
        }
    }
    return settings;
}

}  // namespace specgate::inline runner
