#include "loosening/settings/formats/setup_format.h"

#include <algorithm>

namespace specgate::inline loosening {
namespace {

SetupFormat format(const std::string& name, const char* tools, decltype(SetupFormat::read) read) {
    return {Pattern("(?:^|/)(?:" + name + ")$"), tools, read};
}

}  // namespace

ConfigEntries argument_entries(const std::string& /*path*/, const std::string& text) {
    return {{"", text, 1}};
}

const SetupFormat* find_format(const std::string& path) {
    const std::string code = R"(\.[cm]?[jt]s)";
    const std::string config = R"(([.-][\w-]+)*\.config([.-][\w-]+)*)";
    static const std::vector<SetupFormat> formats = {
        format(R"(\.?pytest\.ini|setup\.cfg|tox\.ini|\.coveragerc)", "pytest coverage tox",
               ini_entries),
        format(R"((pyproject|\.?pytest|tox)\.toml)", "pytest coverage tox", toml_entries),
        format(R"(package\.json)", "npm jest mocha ava nyc", data_entries),
        format("jest" + config + R"(\.json|jest-\w+\.json)", "jest", data_entries),
        format("(jest" + config + R"(|jest[.-]setup|setupTests))" + code, "jest", code_entries),
        format("vite(st)?" + config + code, "vitest", code_entries),
        format(R"(\.mocharc(\.jsonc?|\.ya?ml)?)", "mocha", data_entries),
        format(R"(\.mocharc)" + code, "mocha", code_entries),
        format(R"(mocha\.opts)", "mocha", argument_entries),
        format("ava" + config + code, "ava", code_entries),
        format("playwright" + config + code, "playwright", code_entries),
        format("cypress" + config + code, "cypress", code_entries),
        format(R"(\.(nyc|c8)rc(\.json|\.ya?ml)?)", "nyc", data_entries),
        format(R"(pom\.xml)", "maven", xml_entries),
        format(R"(maven\.config)", "maven", argument_entries),
        format(R"([^/]*\.gradle)", "gradle", groovy_entries),
        format(R"([^/]*\.gradle\.kts)", "gradle", code_entries),
        format(R"(junit-platform\.properties)", "junit", ini_entries),
        format(R"(testng[\w-]*\.xml)", "testng", xml_entries),
        format("Jenkinsfile", "jenkins", groovy_entries),
        format(R"(CMakeLists\.txt|CTest\w+\.cmake)", "cmake", cmake_entries),
        format(R"(CMakePresets\.json)", "cmake", data_entries),
        format(R"((Cargo|nextest)\.toml)", "cargo", toml_entries),
        format(R"(\.rspec)", "rspec", argument_entries),
        format(R"(Rakefile|\.simplecov|(spec|rails|test)_helper\.rb)", "rspec", code_entries),
        format(R"([^/]*\.(runsettings|csproj)|Directory\.Build\.props)", "dotnet", xml_entries),
        format(R"(xunit\.runner\.json)", "dotnet", data_entries),
        format(R"(phpunit\.xml(\.dist)?)", "phpunit", xml_entries),
        format(R"(\.?codecov\.ya?ml)", "codecov", data_entries),
    };
    const auto found = std::ranges::find_if(
        formats, [&](const SetupFormat& known) { return known.name.matches(path); });
    return found == formats.end() ? nullptr : &*found;
}

}  // namespace specgate::inline loosening
