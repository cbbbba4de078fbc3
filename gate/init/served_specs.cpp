#include "gate/init/served_specs.h"

#include <algorithm>
#include <array>

#include "gate/init/program_text.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

struct SpecFramework {
    const char* name;
    const char* files;  // One of these has the sign.
    const char* sign;
    const char* setting_files;
    const char* setting;  // Captures the path, where the project has chosen one.
    const char* usual_path;
    const char* suffix;  // Follows a chosen path.
};

constexpr auto spec_frameworks = std::to_array<SpecFramework>({
    {"FastAPI", "*.py", "FastAPI(", "*.py", R"re(\bopenapi_url\s*=\s*["']([^"']+))re",
     "/openapi.json", ""},
    {"NestJS", "*.{ts,js}", "SwaggerModule.setup(", "*.{ts,js}",
     R"re(SwaggerModule\.setup\(\s*["']([^"']+))re", "/api-json", "-json"},
    {"springdoc", "{pom.xml,build.gradle,build.gradle.kts}", "springdoc-openapi",
     "application.properties", R"re(^springdoc\.api-docs\.path\s*=\s*(\S+))re", "/v3/api-docs", ""},
});

std::string served_path_of(const SpecFramework& framework, const Survey& survey,
                           const std::string& folder) {
    const std::string chosen = first_capture(
        code_of(survey, program_files(survey, framework.setting_files, folder)), framework.setting);
    if (chosen.empty()) {
        return framework.usual_path;
    }
    return (chosen.starts_with('/') ? "" : "/") + chosen + framework.suffix;
}

}  // namespace

std::vector<ServedSpec> find_served_specs(const Survey& survey) {
    const std::vector<std::string> manifests{"pyproject.toml", "requirements.txt",
                                             "package.json",   "pom.xml",
                                             "build.gradle",   "build.gradle.kts"};
    std::vector<ServedSpec> found;
    for (const SpecFramework& framework : spec_frameworks) {
        for (const std::string& path : program_files(survey, framework.files, "")) {
            const std::string folder = survey.project_of(path, manifests);
            if (std::ranges::count(found, folder, &ServedSpec::folder) == 0 &&
                contains(code_of(survey, {path}), framework.sign)) {
                found.push_back(
                    {framework.name, folder, served_path_of(framework, survey, folder)});
            }
        }
    }
    return found;
}

}  // namespace specgate::inline gate::setup
