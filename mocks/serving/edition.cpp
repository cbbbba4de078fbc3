#include "mocks/serving/edition.h"

#include <algorithm>

#include "mocks/answers/composer.h"
#include "mocks/fixtures/fixture_owner.h"
#include "mocks/requests/router.h"
#include "mocks/serving/secret_fields.h"
#include "mocks/state/roles.h"

namespace specgate::mocks {

std::shared_ptr<const Edition> make_edition(Api api, const MockSettings& settings) {
    const auto flaw = std::ranges::find(api.remarks, Severity::flaw, &Remark::severity);
    if (api.operations.empty() && flaw != api.remarks.end()) {
        throw Error(flaw->position, flaw->message);
    }
    const auto edition = std::make_shared<Edition>(Edition{std::move(api)});
    const FixtureFiles files = settings.fixtures.empty()
                                   ? FixtureFiles()
                                   : read_fixtures_for(edition->api, settings.fixtures);
    const std::vector<CheckedFixture> fixtures = check_fixtures(edition->api, files.fixtures);

    edition->secrets = std::make_shared<SecretFields>(edition->api);
    edition->router = std::make_shared<Router>(edition->api);
    edition->composer = std::make_shared<Composer>(FixtureShelf(fixtures), seed_of(settings.seed));
    edition->roles = settings.is_stateful ? std::make_shared<Roles>(edition->api) : nullptr;
    edition->fixture_remarks = remarks_on(files, fixtures);
    return edition;
}

std::vector<std::string> warnings_of(const Edition& edition) {
    std::vector<std::string> warnings;
    for (const Remark& remark : edition.fixture_remarks) {
        const bool is_left_out = remark.severity != Severity::notice;
        warnings.push_back(to_string(remark) + (is_left_out ? "; this fixture is not served" : ""));
    }
    warnings.insert(warnings.end(), edition.api.warnings.begin(), edition.api.warnings.end());
    return warnings;
}

}  // namespace specgate::mocks
