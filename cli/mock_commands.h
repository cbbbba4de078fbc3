// The arguments of the commands that serve, check and write mocks.
#pragma once

#include <string>

#include "cli/commands.h"
#include "mocks/mock_settings.h"
#include "mocks/server/http_server.h"

namespace specgate {

struct MockArguments {
    std::string spec;
    mocks::ServerSettings server;
    mocks::MockSettings mock;
    bool is_quiet = false;
};

struct CheckArguments {
    std::string spec;
    std::string fixtures;
};

struct GenerateMocksArguments {
    std::string spec;
    std::string out;
};

// Runs until a signal stops it.
ExitCode mock_command(const MockArguments& arguments, Format format);
ExitCode check_command(const CheckArguments& arguments, Format format);
ExitCode generate_mocks_command(const GenerateMocksArguments& arguments, Format format);

}  // namespace specgate
