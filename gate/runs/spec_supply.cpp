#include "gate/runs/spec_supply.h"

#include <list>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runner/services/last_words.h"
#include "specs/documents/json_text.h"
#include "specs/loader/load_api.h"
#include "support/strays.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

constexpr Seconds limit_of_a_spec_step{3600};

// A checkout, with a text in the place of one file.
class TreeWithSpec : public FileTree {
public:
    TreeWithSpec(const std::filesystem::path& root, std::string path, std::string text)
        : disk_(root, root), path_(std::move(path)), text_(std::move(text)) {}

    std::optional<std::string> read(const std::string& path) const override {
        return path == path_ ? text_ : disk_.read(path);
    }

private:
    DiskTree disk_;
    std::string path_;
    std::string text_;
};

// Whatever the commands leave running, such as a database, lasts as long as this does.
class SpecCommands {
public:
    SpecCommands(const Target& target, const Progress& progress)
        : place_(target.service), progress_(progress) {
        Variables variables = built_in_variables(place_.environment);
        export_variables(variables, place_.environment);
        variables = expand_each(target.variables, variables);
        export_variables(variables, place_.environment);
        secrets_ = target.secrets;
        secrets_.add_environment(variables);
    }

    // Returns what it prints. An empty script is not run.
    std::string run(const std::string& key, const std::string& script) {
        if (script.empty()) {
            return "";
        }
        progress_(secrets_.redact(key + ": " + script));
        const Process& process =
            steps_.emplace_back(Command{{"sh", "-c", script}, place_.folder, place_.environment});
        const std::optional<int> code = process.wait_for(limit_of_a_spec_step);
        if (code != 0) {
            throw Error(fmt::format(
                "`{}` {}{}", key, code ? fmt::format("exited with {}", *code) : "timed out",
                quote_output(secrets_.redact(process.output() + process.errors()))));
        }
        return process.output();
    }

private:
    ServicePlan place_;
    const Progress& progress_;
    Secrets secrets_;
    StrayCatcher strays_;
    std::list<Process> steps_;
};

std::string spec_from_commands(const ApiConfig& config, const Target& target,
                               const std::filesystem::path& root, const Progress& progress) {
    SpecCommands commands(target, progress);
    const std::string& setup = target.service.commands.setup;
    commands.run("setup", setup);
    std::optional<std::string> text = commands.run("spec_command", config.spec_command);
    if (config.spec_command.empty()) {
        text = DiskTree(root, root).read(config.spec);
    }
    if (const std::string& stop = target.service.commands.stop; !setup.empty() && !stop.empty()) {
        commands.run("stop", stop + "\ntrue");  // It may find no service to stop.
    }
    if (!text) {
        throw Error("the spec is not committed, and `setup` does not write it");
    }
    return std::move(*text);
}

// The service is started and asked as for any test, with a spec that has only this one operation.
std::string spec_from_service(const ApiConfig& config, Target target, const Progress& progress) {
    const Json operation{{"responses", {{"200", {{"description", "The spec."}}}}}};
    Json asking{{"openapi", "3.0.3"}, {"info", {{"title", "The spec"}, {"version", "1"}}}};
    asking["paths"][config.spec_url]["get"] = operation;
    const Api api = load_api(TreeWithSpec(".", "asking.json", compact_json(asking)), "asking.json");

    HttpResponse answer;
    target.base_path = "";
    target.credentials.clear();
    target.values.clear();
    target.settings = {.connection = target.settings.connection};
    target.settings.note_answer = [&](const Operation& /*operation*/,
                                      const std::string& /*case_name*/,
                                      const HttpResponse& response) { answer = response; };
    ApiTester tester(api, config.name, std::move(target), progress);
    const RunRecord record = tester.run();
    if (answer.status != 200) {
        throw Error(answer.status == 0
                        ? fmt::format("GET {} got no answer: {}", config.spec_url,
                                      record.sources[0].inconclusive)
                        : fmt::format("GET {} answers {}", config.spec_url, answer.status));
    }
    // Some frameworks list their own address as the server, and its port differs in each run.
    const std::string origin = origin_of(parse_address(tester.root_url()));
    return replace_all(std::move(answer.body), origin, "http://localhost");
}

}  // namespace

Api supply_spec(const ApiConfig& config, const Target& target, const std::filesystem::path& root,
                const Progress& progress) {
    std::string text = config.spec_url.empty() ? spec_from_commands(config, target, root, progress)
                                               : spec_from_service(config, target, progress);
    return load_api(TreeWithSpec(root, config.spec, std::move(text)), config.spec);
}

}  // namespace specgate::inline gate
