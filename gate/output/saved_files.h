// What a gate leaves under .specgate/: verdict.json, and the base.json and head.json behind it.
#pragma once

#include <filesystem>
#include <optional>

#include "gate/verdict/both_sides.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// Should this run be cut short, an earlier verdict must not be taken for its own. It needs no
// git, which cannot even start on a full disk.
void withdraw_verdict();

// Whatever else runs or fails meanwhile, each file is whole, and a verdict never lies beside the
// records of a later run. A full disk throws an Error and leaves the earlier records.
void save_verdict(const std::filesystem::path& root, const Verdict& verdict,
                  const std::optional<BothSides>& records);

}  // namespace specgate::inline gate
