// An operation's cases as a file for people to read, in the `.http` form that editors know.
#pragma once

#include <string>
#include <vector>

#include "contracts/cases/suite.h"

namespace specgate::inline contracts {

// Every such file starts with this line.
constexpr std::string_view case_file_mark =
    "# Written by `specgate generate tests`. To change a case, change the spec.";

// "pets.{id}.get.http". It depends on the operation alone, and no two operations share it.
std::string case_file_name(const Operation& operation);

// Holds no line of the spec and no secret, so it changes only when the cases do.
std::string case_file_text(const ContractSuite& suite, const std::vector<Case>& cases);

}  // namespace specgate::inline contracts
