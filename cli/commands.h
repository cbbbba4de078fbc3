// Each command's arguments, as plain values. The flags that fill them are in command_line.cpp.
#pragma once

#include <string>
#include <vector>

namespace specgate {

enum class ExitCode { success = 0, failure = 1, inconclusive = 2 };

enum class Format { text, json, markdown };

// A spec, and the config that may have an entry for it.
struct SpecArguments {
    std::string path;
    std::string config;
    bool ignores_config = false;
};

struct TestArguments {
    SpecArguments spec;
    std::string url;
    std::string start;
    std::string ready;
    double ready_timeout = 0;  // 0 where it is not given, as for the next.
    double timeout = 0;
    std::vector<std::string> headers;
    std::vector<std::string> credentials;
    std::string record;
    std::vector<std::string> only;
    int workers = 1;
    bool allow_writes = false;
    bool delete_any = false;
    std::string ca_file;
    std::string client_cert;
    std::string client_key;
    bool insecure = false;
};

struct GenerateTestsArguments {
    SpecArguments spec;
    std::string out;
    bool check = false;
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
ExitCode generate_tests_command(const GenerateTestsArguments& arguments, Format format);
ExitCode compare_command(const CompareArguments& arguments, Format format);
ExitCode gate_command(const GateArguments& arguments, Format format);

}  // namespace specgate
