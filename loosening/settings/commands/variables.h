// The variables of a script, a Makefile or a workflow, as far as the file itself sets them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// Fills in `$NAME`, `${NAME}`, `${NAME[@]}`, `$(NAME)` and `${{ env.NAME }}` where the name is
// known, and `${NAME:-default}` also where it is not.
std::string expand_known(std::string_view text, const Variables& variables);

// A command's words, expanded. Its leading assignments are moved into `variables`.
std::vector<std::string> take_assignments(const std::vector<std::string>& words,
                                          Variables& variables);

}  // namespace specgate::inline loosening
