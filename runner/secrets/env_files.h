// Reads the .env files from which services and tests take their settings.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace specgate::inline runner {

struct EnvSetting {
    std::string name;
    std::string value;
};

// Those of .env, .env.local and the like, but not of the samples that are meant to be committed.
// A file that cannot be read has none.
std::vector<EnvSetting> read_env_files(const std::filesystem::path& folder);

}  // namespace specgate::inline runner
