#include <algorithm>

#include "cli/commands.h"
#include "cli/output.h"
#include "runner/api_tester.h"
#include "runner/evidence.h"
#include "runner/record_file.h"
#include "specs/load_api.h"
#include "support/files.h"
#include "support/text.h"

namespace specgate {
namespace {

Header parse_header(const std::string& text) {
    const size_t colon = text.find(':');
    if (colon == std::string::npos) {
        throw Error("-H takes a header of the form 'Name: value'");
    }
    return {std::string(trim(text.substr(0, colon))), text.substr(colon + 1)};
}

Target target_of(const TestArguments& arguments) {
    if (arguments.url.empty() && arguments.start.empty()) {
        throw Error(
            "say where the service is, with --url URL or --start COMMAND; a spec's `servers` are "
            "never used");
    }
    Target target{.url = arguments.url, .only = arguments.only};
    if (!arguments.url.empty()) {
        target.base_path = "";
    }
    std::ranges::transform(arguments.headers, std::back_inserter(target.headers), parse_header);
    target.service = {.commands = {.start = arguments.start}, .ready = arguments.ready};
    if (arguments.ready_timeout > 0) {
        target.service.ready_timeout = Seconds(arguments.ready_timeout);
    }
    target.settings = {.connection = {.timeout = Seconds(arguments.timeout),
                                      .ca_file = arguments.ca_file,
                                      .insecure = arguments.insecure},
                       .workers = arguments.workers,
                       .allows_writes = arguments.allow_writes};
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

}  // namespace

ExitCode test_command(const TestArguments& arguments, Format format) {
    const Api api = load_api(arguments.spec);
    for (const std::string& warning : api.warnings) {
        print_progress("warning: " + warning);
    }
    const std::string source = std::filesystem::path(arguments.spec).filename();
    ApiTester tester(api, source, target_of(arguments), print_progress);
    const RunRecord record = tester.run();

    const bool has_failures = std::ranges::any_of(record.results, has_failed);
    std::string inconclusive = record.sources[0].inconclusive;
    if (inconclusive.empty() && !has_failures) {
        inconclusive = find_lack_of_proof(record.results, source);
    }
    const std::string json = record_to_json(record);
    const bool is_saved = arguments.record.empty() || save_record(arguments.record, json);
    print_result(report_of(record, inconclusive, tester.root_url()), json, format);
    if (!is_saved) {
        return ExitCode::inconclusive;
    }
    if (!inconclusive.empty()) {
        print_reasons({inconclusive}, format);
        return ExitCode::inconclusive;
    }
    return has_failures ? ExitCode::failure : ExitCode::success;
}

}  // namespace specgate
