// Each command's arguments, as plain values. The flags that fill them are in command_line.cpp.
#pragma once

#include <string>
#include <vector>

namespace specgate {

enum class ExitCode { success = 0, failure = 1, inconclusive = 2 };

enum class Format { text, json, markdown };

struct TestArguments {
    std::string spec;
    std::string url;
    std::string start;
    std::string ready;
    double ready_timeout = 0;  // 0 where it is not given.
    double timeout = 30;
    std::vector<std::string> headers;
    std::string record;
    std::vector<std::string> only;
    int workers = 1;
    bool allow_writes = false;
    std::string ca_file;
    bool insecure = false;
};

struct CompareArguments {
    std::string base;
    std::string head;
};

struct GateArguments {
    std::string base;
    std::string base_record;
    int workers = 1;
    bool allow_writes = false;
};

ExitCode test_command(const TestArguments& arguments, Format format);
ExitCode compare_command(const CompareArguments& arguments, Format format);
ExitCode gate_command(const GateArguments& arguments, Format format);

}  // namespace specgate
