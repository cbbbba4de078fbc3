// Tests one API at one place, as often as asked, each time on a freshly started service.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "contracts/values/fixed_value.h"
#include "runner/calls/run_settings.h"
#include "runner/records/run_record.h"
#include "runner/secrets/secrets.h"
#include "runner/services/service.h"

namespace specgate::inline runner {

// What the user says about reaching a service, before any ${VAR} is expanded.
struct Target {
    std::string url;                       // Empty for 127.0.0.1 and a free port, which is $PORT.
    std::optional<std::string> base_path;  // For a `url` without a path; else the spec's.
    std::vector<Header> headers;
    Variables credentials;      // By security scheme.
    std::string token_command;  // Prints a token, once the service is up.
    std::vector<FixedValue> values;
    Variables variables;  // For the commands' environment, and for ${VAR}.
    ServicePlan service;
    RunSettings settings;  // Its address and credentials are filled in from the above.
    std::vector<std::string> only;
    Shard shard;
    Secrets secrets;  // Those of the rest of the config, which the service may know too.
};

// Adds the credentials among its settings, and those that commands would inherit. A setting with an
// unset ${VAR} is passed over.
void add_secrets_of(const Target& target, Secrets& secrets);

struct CaseRun;
struct Stage;
class ObjectTally;

class ApiTester {
public:
    // Throws an Error for a target that makes no sense, such as one with an unset ${VAR}.
    ApiTester(const Api& api, std::string source, Target target, const Progress& progress);
    ~ApiTester();

    // What goes wrong with the service makes the record inconclusive, and is not thrown. Given
    // the `ids` of the checks in question, it may leave out others; the record is then partial.
    RunRecord run(const std::set<std::string>& ids = {});

    std::string root_url() const;

    // All that the service wrote during the last run.
    const std::string& service_output() const { return service_output_; }

private:
    struct Plan;

    void prepare();
    void use_credentials(const std::string& token);
    void start_service();
    void choose_another_port();
    CaseRun run_on_fresh_service(const std::vector<Stage>& stages);

    const Api& api_;
    Source source_;
    std::unique_ptr<const Plan> plan_;
    Target target_;
    Target expanded_;
    RunSettings settings_;
    Secrets secrets_;
    std::unique_ptr<ObjectTally> tally_;
    Progress progress_;
    std::optional<Service> service_;
    int runs_ = 0;
    std::string service_output_;
};

}  // namespace specgate::inline runner
