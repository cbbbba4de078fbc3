#include "gate/config/config_secrets.h"

namespace specgate::inline gate {

void add_secrets_of(const Config& config, const std::filesystem::path& root, Secrets& secrets) {
    secrets.add_environment({});
    secrets.add_env_files(root);
    for (const ApiConfig& api : config.apis) {
        add_secrets_of(api.target, secrets);
        secrets.add_env_files(root / api.dir);
    }
    for (const SuiteConfig& suite : config.suites) {
        add_secrets_of(Target{.variables = suite.plan.variables}, secrets);
        secrets.add_env_files(root / suite.dir);
    }
}

}  // namespace specgate::inline gate
