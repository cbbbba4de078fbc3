// Shows a result in the CI system. What cannot be shown is a warning, and changes no exit code.
#pragma once

#include <string>

#include "cli/formats/formats.h"

namespace specgate::inline cli::reports {

// GitHub's job summary and annotations.
void publish_in_job(const Subject& subject);

// Each command has one comment on the pull request, which later runs rewrite.
void publish_comment(const Subject& subject, const std::string& command);

}  // namespace specgate::inline cli::reports
