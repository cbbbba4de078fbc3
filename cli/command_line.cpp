// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.h"

#include <map>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/mock_commands.h"
#include "cli/output.h"
#include "support/interrupt.h"

namespace specgate {
namespace {

void add_run_flags(CLI::App& command, int& workers, bool& allow_writes) {
    command.add_option("--workers", workers, "How many reads may overlap (default 1)")
        ->type_name("N")
        ->check(CLI::Range(1, 256).description(""));
    command.add_flag("--allow-writes", allow_writes,
                     "Send POST, PUT, PATCH and DELETE to a service that is not local");
}

void add_seconds(CLI::App& command, const char* flag, double& seconds, const char* description) {
    command.add_option(flag, seconds, description)
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 86400.0).description(""));
}

void add_file(CLI::App& command, const char* flag, std::string& file, const char* description) {
    command.add_option(flag, file, description)
        ->type_name("FILE")
        ->check(CLI::Validator(CLI::ExistingFile).description(""));
}

void add_spec(CLI::App& command, SpecArguments& spec) {
    command
        .add_option("SPEC", spec.path,
                    "An OpenAPI or Swagger file (default: the config's only one)")
        ->type_name("FILE");
    add_file(command, "--config", spec.config, "Use this in place of specgate.yaml");
    command.add_flag("--no-config", spec.ignores_config, "Use no config")->excludes("--config");
}

CLI::App* add_test(CLI::App& app, TestArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("test", "Run a spec's contract tests against a service");
    add_spec(command, arguments.spec);
    command.add_option("--url", arguments.url, "The API's root, base path included")
        ->type_name("URL");
    command.add_option("--start", arguments.start, "Start the service with sh -c; it gets $PORT")
        ->type_name("COMMAND");
    command
        .add_option("--ready", arguments.ready,
                    "Wait until GET PATH succeeds, not only until the port opens")
        ->type_name("PATH");
    add_seconds(command, "--ready-timeout", arguments.ready_timeout,
                "How long the service may take to start (default 60)");
    add_seconds(command, "--timeout", arguments.timeout,
                "How long one request may take (default 30)");
    command
        .add_option("-H,--header", arguments.headers,
                    "Send 'Name: value' with every request; ${VAR} is expanded")
        ->type_name("HEADER")
        ->allow_extra_args(false);
    command
        .add_option("--auth", arguments.credentials,
                    "Give a security scheme its key, token or user:password; ${VAR} is expanded")
        ->type_name("SCHEME=SECRET")
        ->allow_extra_args(false);
    command.add_option("--record", arguments.record, "Write the run record, for `compare`")
        ->type_name("FILE");
    command
        .add_option("--only", arguments.only,
                    "Run the checks whose id holds this text; * matches any run")
        ->type_name("PATTERN")
        ->allow_extra_args(false);
    add_run_flags(command, arguments.workers, arguments.allow_writes);
    command.add_flag("--delete-any", arguments.delete_any,
                     "Let a DELETE take what the tests did not make, where they can make nothing");
    add_file(command, "--ca-file", arguments.ca_file, "Trust these certificates for HTTPS");
    add_file(command, "--client-cert", arguments.client_cert,
             "Show this certificate to the service");
    add_file(command, "--client-key", arguments.client_key,
             "Its key, unless that is in the same file");
    command.add_flag("--insecure", arguments.insecure, "Do not verify the service's certificate");
    command.footer(
        "Example:\n  specgate test openapi.yaml --url http://127.0.0.1:8080 -H 'Authorization: "
        "Bearer ${TOKEN}'");
    return &command;
}

CLI::App* add_generate_tests(CLI::App& generate, GenerateTestsArguments& arguments) {
    CLI::App& command = *generate.add_subcommand(
        "tests", "Write the cases as files to review, one for each operation");
    add_spec(command, arguments.spec);
    command.add_option("--out", arguments.out, "The folder for the files")
        ->type_name("DIR")
        ->required();
    command.add_flag("--check", arguments.check,
                     "Write nothing, and fail if the files are not current");
    command.footer("Example:\n  specgate generate tests openapi.yaml --out contract-tests --check");
    return &command;
}

CLI::App* add_compare(CLI::App& app, CompareArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("compare", "Tell which failures are new in one run record");
    command.add_option("BASE", arguments.base, "The record from before the change")
        ->type_name("FILE")
        ->required();
    command.add_option("HEAD", arguments.head, "The record from after it")
        ->type_name("FILE")
        ->required();
    command.footer("Example:\n  specgate compare base.json head.json");
    return &command;
}

CLI::App* add_gate(CLI::App& app, GateArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("gate", "Block a change that adds a failure or weakens a test");
    command.add_option("--base", arguments.base, "The branch or commit that the change is for")
        ->type_name("REV")
        ->required();
    command
        .add_option("--base-record", arguments.base_record,
                    "Use this run record instead of running base")
        ->type_name("FILE");
    add_run_flags(command, arguments.workers, arguments.allow_writes);
    command.footer("Example:\n  specgate gate --base origin/main");
    return &command;
}

void add_spec(CLI::App& command, std::string& spec) {
    command.add_option("SPEC", spec, "An OpenAPI or Swagger file")->type_name("FILE")->required();
}

CLI::App* add_mock(CLI::App& app, MockArguments& arguments) {
    CLI::App& command = *app.add_subcommand("mock", "Serve a mock that behaves as a spec says");
    add_spec(command, arguments.spec);
    mocks::ServerSettings& server = arguments.server;
    mocks::MockSettings& mock = arguments.mock;
    command.add_option("-p,--port", server.port, "The port (default 4010); 0 picks a free one")
        ->type_name("N")
        ->check(CLI::Range(0, 65535).description(""));
    command.add_option("--host", server.host, "The address to listen on (default 127.0.0.1)")
        ->type_name("ADDRESS");
    command.add_flag("--stateful", mock.is_stateful,
                     "Remember what clients create, update and delete");
    command.add_option("--fixtures", mock.fixtures, "Answer from the fixtures in this folder")
        ->type_name("DIR");
    command.add_flag("-d,--dynamic", mock.is_dynamic, "Make up new values for every request");
    command
        .add_option("--seed", mock.seed, "Vary the made-up values; a seed always gives the same")
        ->type_name("TEXT");
    command
        .add_option("--fail", mock.failures,
                    "Fail first calls: 500, 503:3, drop:10%, 'GET /pets=500:always'")
        ->type_name("RULE")
        ->allow_extra_args(false);
    command
        .add_option("--delay", mock.delays, "Answer late, in ms: 200, 100-500, 'GET /pets=3000:1'")
        ->type_name("RULE")
        ->allow_extra_args(false);
    command
        .add_option("--max-body", server.max_body_size,
                    "Answer 413 to a larger body (default 10MB)")
        ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
        ->type_name("SIZE");
    command.add_flag("-q,--quiet", arguments.is_quiet, "Do not print a line for each request");
    command.footer("Example:\n  specgate mock openapi.yaml --port 4010 --stateful");
    return &command;
}

CLI::App* add_check(CLI::App& app, CheckArguments& arguments) {
    CLI::App& command = *app.add_subcommand("check", "Check a spec, its examples and its fixtures");
    add_spec(command, arguments.spec);
    command.add_option("--fixtures", arguments.fixtures, "Check the fixtures in this folder too")
        ->type_name("DIR");
    command.footer("Example:\n  specgate check openapi.yaml --fixtures mocks");
    return &command;
}

CLI::App* add_generate_mocks(CLI::App& generate, GenerateMocksArguments& arguments) {
    CLI::App& command = *generate.add_subcommand(
        "mocks", "Write a fixture for each response; edited ones are kept");
    add_spec(command, arguments.spec);
    command.add_option("--out", arguments.out, "The folder to write to")
        ->type_name("DIR")
        ->required();
    command.footer("Example:\n  specgate generate mocks openapi.yaml --out mocks");
    return &command;
}

ExitCode parse_and_run(int argc, char** argv) {
    CLI::App app("Contract tests and mocks from an OpenAPI spec, and a gate for pull requests.",
                 "specgate");
    app.set_version_flag("--version", "specgate " SPECGATE_VERSION);
    app.footer("Exit codes: 0 success; 1 failed or blocked; 2 bad input or inconclusive.");
    app.require_subcommand(0, 1);

    TestArguments test_arguments;
    GenerateTestsArguments generate_tests_arguments;
    GenerateMocksArguments generate_mocks_arguments;
    MockArguments mock_arguments;
    CheckArguments check_arguments;
    CompareArguments compare_arguments;
    GateArguments gate_arguments;
    CLI::App* test = add_test(app, test_arguments);
    CLI::App* mock = add_mock(app, mock_arguments);
    CLI::App* check = add_check(app, check_arguments);
    CLI::App* generate =
        app.add_subcommand("generate", "Write files from a spec")->require_subcommand(1);
    CLI::App* generate_tests = add_generate_tests(*generate, generate_tests_arguments);
    CLI::App* generate_mocks = add_generate_mocks(*generate, generate_mocks_arguments);
    CLI::App* compare = add_compare(app, compare_arguments);
    CLI::App* gate = add_gate(app, gate_arguments);

    const std::map<std::string, Format> formats{
        {"text", Format::text}, {"json", Format::json}, {"markdown", Format::markdown}};
    std::string format = "text";
    for (CLI::App* command : {test, mock, check, generate_tests, generate_mocks, compare, gate}) {
        command->add_option("--format", format, "text (default), json or markdown")
            ->type_name("FORMAT")
            ->check(CLI::IsMember(formats).description(""));
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitCode::success : ExitCode::inconclusive;
    }
    if (test->parsed()) {
        return test_command(test_arguments, formats.at(format));
    }
    if (generate_tests->parsed()) {
        return generate_tests_command(generate_tests_arguments, formats.at(format));
    }
    if (mock->parsed()) {
        return mock_command(mock_arguments, formats.at(format));
    }
    if (check->parsed()) {
        return check_command(check_arguments, formats.at(format));
    }
    if (generate_mocks->parsed()) {
        return generate_mocks_command(generate_mocks_arguments, formats.at(format));
    }
    if (compare->parsed()) {
        return compare_command(compare_arguments, formats.at(format));
    }
    if (gate->parsed()) {
        return gate_command(gate_arguments, formats.at(format));
    }
    print_progress(app.help());
    return ExitCode::inconclusive;
}

}  // namespace

int run_command_line(int argc, char** argv) {
    watch_for_interrupts();
    try {
        const ExitCode code = parse_and_run(argc, argv);
        throw_if_interrupted();
        return static_cast<int>(code);
    } catch (const Interrupted&) {
        print_error(
            "interrupted, so the run is inconclusive; all that it started has been stopped");
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return static_cast<int>(ExitCode::inconclusive);
}

}  // namespace specgate
