// The credentials that a target gives, and the command that prints a token for them.
#pragma once

#include <string>

#include "runner/targets/api_tester.h"

namespace specgate::inline runner {

// Runs `token_command` where the service's commands run, with $URL too. Throws an Error if it
// fails, or prints anything but one line.
std::string fetch_token(const Target& target, const std::string& url);

// Expands each ${VAR}. The token is ${SPECGATE_TOKEN}; where nothing mentions that, it serves each
// bearer and OAuth scheme that has no credential, or else the spec's one scheme.
Credentials credentials_for(const Api& api, const Target& target, const std::string& token);

}  // namespace specgate::inline runner
