// The credentials that a project's commands have to do with.
#pragma once

#include "gate/config/config.h"

namespace specgate::inline gate {

// Source and prose hold a shorter value by chance.
constexpr size_t min_secret_in_source = 8;

// Those of the environment, of the .env files in `root` and in each `dir`, and of the config.
void add_secrets_of(const Config& config, const std::filesystem::path& root, Secrets& secrets);

}  // namespace specgate::inline gate
