#include <algorithm>

#include "cli/commands/chosen_spec.h"
#include "cli/commands/commands.h"
#include "cli/commands/suite_run.h"
#include "cli/formats/output.h"
#include "gate/history/project_history.h"
#include "gate/verdict/compare.h"
#include "runner/records/evidence.h"
#include "runner/records/record_file.h"
#include "runner/records/refused_input.h"
#include "runner/targets/api_tester.h"
#include "runner/targets/target_checks.h"
#include "support/files.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

struct TestArguments {
    SpecArguments spec;
    std::string suite;
    std::string url;
    std::string start;
    std::string ready;
    double ready_timeout = 0;  // 0 where it is not given, as for the next.
    double timeout = 0;
    std::vector<std::string> headers;
    std::vector<std::string> credentials;
    std::string record;
    std::vector<std::string> only;
    std::string shard;
    bool skips_history = false;
    int workers = 1;
    bool allow_writes = false;
    bool delete_any = false;
    std::string ca_file;
    std::string client_cert;
    std::string client_key;
    bool insecure = false;
};

std::pair<std::string, std::string> split_at(char separator, const std::string& text,
                                             const char* usage) {
    const size_t at = text.find(separator);
    if (at == std::string::npos) {
        throw Error(usage);
    }
    return {std::string(trim(text.substr(0, at))), text.substr(at + 1)};
}

// Flags that name a service take the place of the config's commands. Its headers may then be meant
// for another place, where their variables are set.
void aim_at_flags(const TestArguments& arguments, Target& target) {
    target.url = arguments.url;
    target.base_path = arguments.url.empty() ? target.base_path : "";
    const std::filesystem::path folder = arguments.start.empty() ? target.service.folder : ".";
    target.service = {.commands = {.start = arguments.start}, .folder = folder};
    const auto is_unset = [&](const std::string& name, const std::string& value) {
        try {
            expand_variables(value, {{"PORT", "0"}, {"SPECGATE_TOKEN", "-"}});
            return false;
        } catch (const Error& error) {
            print_warning("the config's " + name + " is left out: " + error.what());
            return true;
        }
    };
    target.variables.clear();
    std::erase_if(target.headers,
                  [&](const Header& header) { return is_unset(header.name, header.value); });
}

void add_credentials(const TestArguments& arguments, Target& target) {
    for (const std::string& text : arguments.headers) {
        const auto [name, value] =
            split_at(':', text, "-H takes a header of the form 'Name: value'");
        target.headers.push_back({name, value});
    }
    for (const std::string& text : arguments.credentials) {
        const auto [scheme, secret] = split_at('=', text, "--auth takes the form SCHEME=SECRET");
        target.credentials[scheme] = secret;
    }
}

// Each flag overrides the config.
Target target_of(const TestArguments& arguments, Target target) {
    Target given;
    add_credentials(arguments, given);
    std::erase_if(target.headers, [&](const Header& header) {
        return find_header(given.headers, header.name).has_value();
    });
    if (!arguments.url.empty() || !arguments.start.empty()) {
        aim_at_flags(arguments, target);
    } else if (target.url.empty() && target.service.commands.start.empty()) {
        throw Error(
            "say where the service is, with --url URL or --start COMMAND; a spec's `servers` are "
            "never used");
    }
    add_credentials(arguments, target);
    target.only = arguments.only;
    target.shard = shard_here(arguments.shard);

    Connection& connection = target.settings.connection;
    const auto prefer = [](const std::string& flag, std::string& setting) {
        setting = flag.empty() ? setting : flag;
    };
    prefer(arguments.ready, target.service.ready);
    prefer(arguments.ca_file, connection.ca_file);
    prefer(arguments.client_cert, connection.client_cert);
    prefer(arguments.client_key, connection.client_key);
    if (arguments.ready_timeout > 0) {
        target.service.ready_timeout = Seconds(arguments.ready_timeout);
    }
    if (arguments.timeout > 0) {
        connection.timeout = Seconds(arguments.timeout);
    }
    connection.insecure = arguments.insecure;
    target.settings.workers = arguments.workers;
    target.settings.allows_writes = arguments.allow_writes;
    target.settings.deletes_any = target.settings.deletes_any || arguments.delete_any;
    target.settings.count_case = show_progress_bar;
    return target;
}

// A record that cannot be written must not cost the user the report too.
bool save_record(const std::string& path, const std::string& json) {
    try {
        write_file_atomically(path, json);
        return true;
    } catch (const Error& error) {
        print_error(error.what());
        return false;
    }
}

// Under the name that the gate gives the API, so that the runs of both form one line.
void remember(RunRecord record, const ChosenSpec& spec, const std::string& record_path) {
    const std::string path = std::filesystem::proximate(spec.path, boundary_of(spec.path));
    std::ranges::for_each(record.results, restore_failure);
    rename_source(record, std::string(record.sources[0].name),
                  spec.name.empty() ? path : spec.name);
    const std::string warning =
        try_history([&] { remember_run(record, "test", present_code({record_path})); });
    if (!warning.empty()) {
        print_warning(warning);
    }
}

ExitCode run_test(const TestArguments& arguments, Format format) {
    if (!arguments.suite.empty()) {
        return run_suite({arguments.suite, arguments.spec.config, arguments.only}, format);
    }
    const ChosenSpec spec = choose_spec(arguments.spec);
    const std::string source = std::filesystem::path(spec.path).filename();
    Target target = target_of(arguments, spec.target);
    require_known_names(spec.api, target);
    ApiTester tester(spec.api, source, std::move(target), print_progress);
    // Asked first, since the service may write into the tree.
    const std::string commit = arguments.record.empty() ? "" : clean_commit({arguments.record});
    RunRecord record = tester.run();
    record.commit = commit;
    record.sources[0].waivers = spec.waivers;
    fail_once_for_each_input(record.results);

    const bool has_failures = std::ranges::any_of(record.results, [&](const Result& result) {
        return has_failed(result) && !is_waived(result, record);
    });
    std::string inconclusive = record.sources[0].inconclusive;
    if (inconclusive.empty() && !has_failures && arguments.shard.empty()) {
        inconclusive = find_lack_of_proof(record.results, source);
    }
    const std::string json = record_to_json(record);
    const bool is_saved = arguments.record.empty() || save_record(arguments.record, json);
    if (!arguments.skips_history && inconclusive.empty()) {
        remember(record, spec, arguments.record);
    }
    print_result(report_of(record, inconclusive, tester.root_url()), json, format, &record);
    if (!is_saved) {
        return ExitCode::inconclusive;
    }
    if (!inconclusive.empty()) {
        print_reasons({inconclusive}, format);
        return ExitCode::inconclusive;
    }
    return has_failures ? ExitCode::failure : ExitCode::success;
}

std::vector<Option> test_options(TestArguments& arguments) {
    std::vector<Option> options = options_for(arguments.spec);
    append(options,
           {{"--url", "URL", &arguments.url, "The API's root, base path included"},
            {"--start", "COMMAND", &arguments.start, "Start the service with sh -c; it gets $PORT"},
            {"--ready", "PATH", &arguments.ready,
             "Wait until GET PATH succeeds, not only until the port opens"},
            seconds_option("--ready-timeout", arguments.ready_timeout,
                           "How long the service may take to start (default 60)"),
            seconds_option("--timeout", arguments.timeout,
                           "How long one request may take (default 30)"),
            {"-H,--header", "HEADER", &arguments.headers,
             "Send 'Name: value' with every request; ${VAR} is expanded"},
            {"--auth", "SCHEME=SECRET", &arguments.credentials,
             "Give a security scheme its key, token or user:password; ${VAR} is expanded"},
            {"--record", "FILE", &arguments.record, "Write the run record, for `compare`"},
            {"--only", "PATTERN", &arguments.only,
             "Run the checks whose id holds this text; * matches any run"},
            {"--shard", "I/N", &arguments.shard,
             "Run one share of the operations; `record` merges them"},
            {"--no-history", "", &arguments.skips_history, "Leave this run out of history"}});
    append(options, sending_options(arguments.workers, arguments.allow_writes));
    append(options,
           {{"--delete-any", "", &arguments.delete_any,
             "Let every operation change or delete what the tests did not make"},
            {"--ca-file", "FILE", &arguments.ca_file, "Trust these certificates for HTTPS",
             Demand::existing_file},
            {"--client-cert", "FILE", &arguments.client_cert,
             "Show this certificate to the service", Demand::existing_file},
            {"--client-key", "FILE", &arguments.client_key,
             "Its key, unless that is in the same file", Demand::existing_file},
            {"--insecure", "", &arguments.insecure, "Do not verify the service's certificate"}});
    options.push_back({.names = "--suite",
                       .placeholder = "NAME",
                       .target = &arguments.suite,
                       .help = "Run this suite of the config instead; --only then names its tests",
                       .excludes = "--record"});
    return options;
}

}  // namespace

Subcommand test_command() {
    const auto arguments = std::make_shared<TestArguments>();
    return {"test",
            "Run a spec's contract tests against a service",
            {"specgate test openapi.yaml --url http://127.0.0.1:8080 -H 'Authorization: Bearer "
             "${TOKEN}'"},
            test_options(*arguments),
            [arguments](Format format) { return run_test(*arguments, format); }};
}

}  // namespace specgate::inline cli
