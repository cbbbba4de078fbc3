#include "gate/init/set_up.h"

#include <algorithm>

#include <fmt/format.h>
#include <setup_templates.h>

#include "gate/config/config.h"
#include "gate/init/ci_jobs.h"
#include "gate/init/code_owners.h"
#include "gate/init/first_config.h"
#include "gate/init/gitlab_files.h"
#include "repository/base/find_base.h"
#include "specs/schemas/pattern.h"
#include "support/lists.h"
#include "support/spelling.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

constexpr const char* github_job = ".github/workflows/specgate.yml";

void require_sense(const SetupRequest& request) {
    if (!request.ci.empty() && request.ci != "github" && request.ci != "gitlab") {
        throw Error("--ci takes github or gitlab" + did_you_mean(request.ci, {"github", "gitlab"}));
    }
    static const Pattern source(R"(^[\w.-]+(/[\w.-]+)+(@[\w./-]+)?$)");
    if (!request.source.empty() && !source.matches(request.source)) {
        throw Error("--source takes a repository and a version, such as my-org/specgate@v1.2.3");
    }
    std::ranges::for_each(request.owners, require_owner);
}

class Installer {
public:
    explicit Installer(const SetupRequest& request) : request_(request) {}

    Setup run() {
        add_config();
        if (request_.ci == "github") {
            add_job(github_job, github_job_text(source_, find_default_branch(repository_)));
        } else if (request_.ci == "gitlab") {
            add_gitlab_job();
            include_gitlab_job();
        }
        if (!request_.owners.empty()) {
            add_owners();
        }
        if (request_.wants_agents) {
            const bool has_section = contains(survey_.text_of("AGENTS.md"), "## specgate");
            extend("AGENTS.md", has_section ? "" : std::string(embedded::agents_section_md));
        }
        return std::move(setup_);
    }

private:
    bool create(const std::string& path, const std::string& text) {
        setup_.files.emplace_back(path, create_file(repository_.root(), path, text));
        return setup_.files.back().second == Addition::created;
    }

    void extend(const std::string& path, const std::string& text) {
        setup_.files.emplace_back(
            path, text.empty() ? Addition::kept : extend_file(repository_.root(), path, text));
        if (!text.empty() && setup_.files.back().second == Addition::kept) {
            setup_.steps.push_back(fmt::format("Add this to {}:\n{}", path, trim(text)));
        }
    }

    void add_config() {
        const std::vector<FoundApi> apis = find_apis(survey_);
        const std::vector<FoundSuite> suites = find_suites(survey_);
        const bool is_new = create(config_path, write_first_config(survey_, apis, suites));
        for (const FoundApi& api : apis) {
            setup_.specs.push_back(api.spec);
            guarded_.insert(guarded_.end(), api.files.begin(), api.files.end());
            if (is_new) {
                setup_.steps.push_back(step_for(api));
            }
        }
        for (const FoundSuite& suite : suites) {
            setup_.suites.push_back(suite.name);
            if (is_new && !suite.needs.empty()) {
                setup_.steps.push_back(
                    fmt::format("To run the suite {}, {}, and uncomment it in {}.", suite.name,
                                suite.needs, config_path));
            }
        }
        if (is_new && apis.empty()) {
            setup_.steps.push_back(
                fmt::format("No OpenAPI spec was found; add one to {}.", config_path));
        }
    }

    static std::string step_for(const FoundApi& api) {
        if (!api.error.empty()) {
            return fmt::format("Mend the spec, and uncomment it in {}: {}", config_path, api.error);
        }
        if (!api.is_committed()) {
            return fmt::format("{} makes its spec from the code. To test it, uncomment {} in {}.",
                               api.served.framework, api.spec, config_path);
        }
        return fmt::format("To test the service of {} too, give it a `start` in {}, such as:\n{}",
                           api.spec, config_path, join(config_lines_of(api), "\n"));
    }

    bool add_job(const std::string& path, const std::string& text) {
        guarded_.push_back(path);
        if (!create(path, text)) {
            return false;
        }
        if (request_.source.empty()) {
            setup_.steps.push_back(
                fmt::format("In {}, replace {} with the repository that you take specgate from.",
                            path, unnamed_source));
        }
        setup_.steps.push_back("In " + path +
                               ", install what your tests need. Then require the job to pass.");
        return true;
    }

    void add_gitlab_job() {
        const GitlabFit fit = fit_into_gitlab(survey_);
        if (add_job(gitlab_job_path, gitlab_job_text(source_, fit))) {
            append(setup_.steps, fit.steps);
        }
    }

    void include_gitlab_job() {
        const std::string inclusion = fmt::format("include:\n  - local: {}", gitlab_job_path);
        guarded_.emplace_back(gitlab_pipeline_path);
        if (!create(gitlab_pipeline_path, inclusion + "\n") &&
            !contains(survey_.text_of(gitlab_pipeline_path), gitlab_job_path)) {
            setup_.steps.push_back(fmt::format("Add this to {}, before any other include:\n{}",
                                               gitlab_pipeline_path, inclusion));
        }
    }

    void add_owners() {
        const std::string path = code_owners_path(
            survey_, request_.ci == "github" ? ".github/CODEOWNERS" : "CODEOWNERS");
        guarded_.insert(guarded_.end(), {config_path, path});
        for (const char* job : {github_job, gitlab_job_path, gitlab_pipeline_path}) {
            if (survey_.has(job)) {
                guarded_.emplace_back(job);
            }
        }
        extend(path, code_owners_lines(survey_.text_of(path), guarded_, request_.owners));
        setup_.steps.emplace_back(
            "Protect the default branch, and require a code owner's review there.");
    }

    const SetupRequest& request_;
    JobSource source_{request_.source, request_.tool_version};
    Repository repository_;
    Survey survey_{repository_};
    std::vector<std::string> guarded_;  // The files that need an owner.
    Setup setup_;
};

}  // namespace

Setup set_up(const SetupRequest& request) {
    require_sense(request);
    return Installer(request).run();
}

}  // namespace specgate::inline gate::setup
