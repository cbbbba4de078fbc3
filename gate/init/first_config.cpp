#include "gate/init/first_config.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <setup_templates.h>

#include "specs/documents/document.h"
#include "specs/documents/json_text.h"
#include "specs/loader/load_api.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

std::string commented_out(const std::string& reason, const std::string& entry) {
    std::string text;
    for (const std::string& line : split(replace_all(reason, "\r", " "), '\n')) {
        text += fmt::format("  # {}\n", line);
    }
    for (const std::string& line : split(entry, '\n')) {
        text += line.empty() ? "" : fmt::format("  # {}\n", line.substr(2));
    }
    return text;
}

std::string entry_of(const FoundApi& api) {
    std::string entry = "  - spec: " + yaml_text(api.spec) + "\n";
    if (!api.error.empty()) {
        return commented_out("Mend this first: " + api.error, entry);
    }
    if (!api.is_committed()) {
        for (const std::string& line : config_lines_of(api)) {
            entry += "    " + line + "\n";
        }
        return commented_out(
            api.served.framework +
                " makes the spec from the code. Check these lines, and uncomment "
                "them.\nThe tests write data, so use a database that you can throw away.",
            entry);
    }
    entry +=
        "    # To test the service too, check and uncomment what builds it and serves it on "
        "$PORT.\n"
        "    # The tests write data, so it should use a database that you can throw away.\n";
    for (const std::string& line : config_lines_of(api)) {
        entry += "    # " + line + "\n";
    }
    entry += "    # ready: /health   # a path that answers once it is up; default: an open port\n";
    if (api.needs_credentials) {
        entry += "    # headers: {Authorization: \"Bearer ${API_TOKEN}\"}\n";
    }
    return entry;
}

std::string entry_of(const FoundSuite& suite) {
    std::string entry = "  - name: " + yaml_text(suite.name) + "\n";
    entry += suite.dir.empty() ? "" : "    dir: " + yaml_text(suite.dir) + "\n";
    entry += suite.env.empty() ? "" : "    env: " + suite.env + "\n";
    entry += suite.setup.empty() ? "" : "    setup: " + yaml_text(suite.setup) + "\n";
    entry += "    run: " + yaml_text(suite.run) + "\n";
    return suite.needs.empty() ? entry : commented_out("First " + suite.needs + ".", entry);
}

// In CI, and in a fresh clone, the usual ones are often not there yet.
std::string copies_for(const Survey& survey) {
    std::set<std::string> names;
    if (contains(survey.text_of(".gitignore"), ".env")) {
        names.insert(".env");
    }
    if (!survey.find("package.json").empty()) {
        names.insert("node_modules");
    }
    if (!survey.find("*.py").empty()) {
        names.insert(".venv");
    }
    for (const std::string& path : survey.safe_ignored_files()) {
        if (!matches_any_glob({names.begin(), names.end()}, path)) {
            names.insert(path);
        }
    }
    std::vector<std::string> items;
    items.reserve(names.size());
    for (const std::string& name : names) {
        items.push_back(name.find_first_of(",[]{}") == name.npos ? yaml_text(name)
                                                                 : compact_json(name));
    }
    return items.empty() ? "# copy: [.env]" : "copy: [" + join(items, ", ") + "]";
}

// The only spec in the project's folder is taken for a copy of the served one.
void add_served_spec(const ServedSpec& served, const Survey& survey, std::vector<FoundApi>& apis) {
    const auto is_in_project = [&](const FoundApi& api) {
        return api.is_committed() && api.spec.starts_with(path_in(served.folder, ""));
    };
    const auto copies = std::ranges::count_if(apis, is_in_project);
    if (copies == 1) {
        std::ranges::find_if(apis, is_in_project)->served = served;
    } else if (copies == 0) {
        const std::string spec = path_in(served.folder, "openapi.json");
        apis.push_back({.spec = spec, .service = guess_service(survey, spec), .served = served});
    }
}

template <typename Found>
std::string entries_of(const std::vector<Found>& all, const char* example) {
    std::string text;
    for (const Found& found : all) {
        text += entry_of(found);
    }
    return all.empty() ? commented_out("None was found. An entry looks like this:", example) : text;
}

}  // namespace

std::string yaml_text(const std::string& text) {
    try {
        if (Document("", "key: " + text).root()["key"].value() == text) {
            return text;
        }
    } catch (const Error&) {
        // It needs quotes.
    }
    return compact_json(text);
}

std::vector<std::string> config_lines_of(const FoundApi& api) {
    const FoundService& service = api.service;
    std::vector<std::string> lines;
    if (!service.setup.empty()) {
        lines.push_back("setup: " + yaml_text(service.setup));
    }
    lines.push_back("start: " + yaml_text(service.start));
    if (!service.url.empty()) {
        lines.push_back("url: " + service.url);
    }
    if (!api.served.url.empty()) {
        lines.push_back("spec_url: " + yaml_text(api.served.url));
    }
    return lines;
}

std::vector<FoundApi> find_apis(const Survey& survey) {
    std::vector<FoundApi> apis;
    for (const std::string& spec : survey.specs()) {
        FoundApi& found = apis.emplace_back(FoundApi{spec, {spec}});
        try {
            const Api api = load_api(survey.tree(), spec);
            found.files = api.files;
            found.service = guess_service(survey, spec);
            found.needs_credentials = std::ranges::any_of(api.operations, needs_credentials);
        } catch (const Error& error) {
            found.error = error.what();
        }
    }
    for (const ServedSpec& served : find_served_specs(survey)) {
        add_served_spec(served, survey, apis);
    }
    return apis;
}

std::string write_first_config(const Survey& survey, const std::vector<FoundApi>& apis,
                               const std::vector<FoundSuite>& suites) {
    return fmt::format(
        fmt::runtime(embedded::first_config_yaml), fmt::arg("copy", copies_for(survey)),
        fmt::arg("apis",
                 entries_of(apis, "  - spec: openapi.yaml\n    start: ./serve --port $PORT")),
        fmt::arg(
            "suites",
            entries_of(suites, "  - name: unit\n    run: pytest --junitxml=$REPORT_DIR/unit.xml")));
}

}  // namespace specgate::inline gate::setup
