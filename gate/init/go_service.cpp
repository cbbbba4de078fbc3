// Finds the main package of a Go service.
#include <algorithm>
#include <tuple>

#include "gate/init/listening.h"
#include "gate/init/program_text.h"
#include "gate/init/service.h"
#include "gate/init/shell_word.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

struct MainPackage {
    std::string folder;
    std::vector<std::string> files;
    bool listens = false;
    bool has_servers_name = false;
};

bool is_main_file(const std::string& text) {
    static const Pattern main(R"((?ms)^package main\b.*^func main\()");
    return main.matches(text) && !contains(text, "//go:build ignore");
}

std::vector<MainPackage> main_packages_in(const Survey& survey, const std::string& folder) {
    static const Pattern listening(R"(ListenAndServe|\.Listen\(|\.Serve\(|\.(Run|Start)\(.*":)");
    static const Pattern name(R"((server?|api|service|app|web|http|rest)d?$)");
    std::vector<MainPackage> packages;
    for (const std::string& path : program_files(survey, "*.go", folder)) {
        if (is_main_file(survey.text_of(path))) {
            MainPackage package{folder_of(path), program_files(survey, "./*.go", folder_of(path))};
            package.listens = listening.matches(code_of(survey, package.files));
            package.has_servers_name = name.matches(package.folder);
            packages.push_back(std::move(package));
        }
    }
    return packages;
}

// Its own files first, and then the module's libraries. The other programs have ports of their own.
std::string code_of_program(const Survey& survey, const MainPackage& program,
                            const std::string& module) {
    const std::vector<MainPackage> programs = main_packages_in(survey, module);
    std::vector<std::string> libraries = program_files(survey, "*.go", module);
    std::erase_if(libraries, [&](const std::string& path) {
        return std::ranges::count(programs, folder_of(path), &MainPackage::folder) > 0;
    });
    return code_of(survey, program.files) + code_of(survey, libraries);
}

}  // namespace

std::optional<FoundService> find_go_service(const Survey& survey, const std::string& folder) {
    const std::vector<MainPackage> packages = main_packages_in(survey, folder);
    const auto best = std::ranges::max_element(packages, {}, [](const MainPackage& package) {
        return std::tuple(package.listens, package.has_servers_name);
    });
    if (best == packages.end()) {
        return std::nullopt;
    }
    const std::string module = survey.project_of(best->files.front(), {"go.mod"});
    const std::string package =
        best->folder == module ? "." : shell_word("./" + path_from(module, best->folder));
    FoundService service =
        listening_service({"go run " + package}, code_of_program(survey, *best, module));
    // This fills Go's cache, so the start is quick, and it leaves no file in the checkout.
    service.setup = "go build -o /dev/null " + package;
    return started_in(module, std::move(service));
}

}  // namespace specgate::inline gate::setup
