// Tells a run that says something about the service from one that does not.
#pragma once

#include <string>
#include <vector>

#include "runner/records/run_record.h"
#include "specs/model/api.h"

namespace specgate::inline runner {

constexpr std::string_view credentials_refused =
    "the service refused the credentials (401, 403 or a redirect), and no secured operation "
    "succeeded; check the token in -H, --auth or the config";

// Why these results are no evidence; empty if they are. A shard may have nothing to send.
std::string find_lack_of_evidence(const Api& api, const std::vector<Result>& results,
                                  const Shard& shard = {});

// Whether the results show that the credentials are good.
bool was_admitted(const Api& api, const std::vector<Result>& results);

// Why a source's results prove nothing although the service answered, as when the base path is
// wrong; empty if they prove something. Failures among them still count.
std::string find_lack_of_proof(const std::vector<Result>& results, const std::string& source);

}  // namespace specgate::inline runner
