// The tools that start and stop mocks. A mock lives in this process, and so never outlives it.
#include <nlohmann/json.hpp>

#include "cli/mcp/tool.h"
#include "cli/mcp/workspace.h"
#include "mocks/server/http_server.h"
#include "mocks/serving/reloader.h"
#include "support/text.h"

namespace specgate::inline cli::mcp {

class RunningMock {
public:
    RunningMock(const std::string& spec, const mocks::MockSettings& settings, int port)
        : reloader(spec, settings),
          mock(reloader.load(), settings),
          server({.port = port},
                 [this](const mocks::Arrival& arrival) { return mock.answer(arrival); }) {}

    mocks::Reloader reloader;
    mocks::Mock mock;
    mocks::HttpServer server;
};

namespace {

constexpr size_t max_mocks = 8;

mocks::MockSettings settings_of(const Workspace& workspace, const Json& arguments) {
    mocks::MockSettings settings{.is_stateful = text_of(arguments, "stateful") == "true"};
    if (const std::string folder = text_of(arguments, "fixtures"); !folder.empty()) {
        settings.fixtures = workspace.confine_folder(folder);
    }
    if (const std::string rule = text_of(arguments, "fail"); !rule.empty()) {
        settings.failures = {rule};
    }
    if (const std::string rule = text_of(arguments, "delay"); !rule.empty()) {
        settings.delays = {rule};
    }
    return settings;
}

int port_of(const Json& arguments) {
    const Json port = text_of(arguments, "port").empty() ? Json(0) : arguments["port"];
    if (port < 0 || port > 65535) {
        throw Error("`port` must be from 0 to 65535");
    }
    return port.get<int>();
}

std::string running_urls(const Workspace& workspace) {
    std::vector<std::string> urls;
    urls.reserve(workspace.mocks.size());
    for (const auto& [url, mock] : workspace.mocks) {
        urls.push_back(url);
    }
    return urls.empty() ? "none" : join(urls, ", ");
}

Json start_mock(Workspace& workspace, const Json& arguments) {
    if (workspace.mocks.size() == max_mocks) {
        throw Error("stop one of these mocks first: " + running_urls(workspace));
    }
    const auto running = std::make_shared<RunningMock>(
        workspace.spec_path(arguments), settings_of(workspace, arguments), port_of(arguments));
    workspace.mocks[running->server.url()] = running;
    const auto loaded = running->mock.loaded();
    return {{"url", running->server.url()},
            {"base_path", loaded->api.base_path},
            {"operations", loaded->api.operations.size()},
            {"warnings", mocks::warnings_of(*loaded)}};
}

Json stop_mock(Workspace& workspace, const Json& arguments) {
    const std::string url = text_of(arguments, "url");
    const auto found = url.empty() && workspace.mocks.size() == 1 ? workspace.mocks.begin()
                                                                  : workspace.mocks.find(url);
    if (found == workspace.mocks.end()) {
        throw Error("`url` must be that of a running mock: " + running_urls(workspace));
    }
    const auto stopped = workspace.mocks.extract(found);
    const mocks::Answer answer = stopped.mapped()->mock.answer({{"GET", "/__specgate/requests"}});
    const Json journal = Json::parse(answer.response.body);
    const Json& received = journal.at("requests");
    Json invalid = Json::array();
    for (const Json& request : received) {
        if (!request.at("violations").empty()) {
            invalid.push_back(request);
        }
    }
    return {{"stopped", stopped.key()},
            {"requests", received.size() + journal.at("forgotten").get<size_t>()},
            {"invalid", journal.at("invalid")},
            {"invalid_requests", invalid}};
}

}  // namespace

void refresh_mocks(Workspace& workspace) {
    for (const auto& [url, running] : workspace.mocks) {
        running->reloader.refresh(running->mock);
    }
}

std::vector<Tool> mock_tools() {
    return {
        {.name = "start_mock",
         .help =
             "Serve a mock of the spec on 127.0.0.1, and give its URL. It checks every request, "
             "follows edits to the spec, and runs until stop_mock.",
         .arguments = {spec_argument,
                       {"stateful", "boolean", "Remember what is created, updated and deleted."},
                       {"fixtures", "string", "A folder of fixtures to answer from."},
                       {"port", "integer", "Default: a free one."},
                       {"fail", "string", "Fail first calls: 500, or \"GET /pets=503:3\"."},
                       {"delay", "string", "Answer late, in ms: 200, or \"GET /pets=100-500\"."}},
         .effect = ToolEffect::adds,
         .lists = {"warnings"},
         .answer = start_mock},
        {.name = "stop_mock",
         .help = "Stop a mock, and list the requests to it that broke the spec.",
         .arguments = {{"url", "string", "From start_mock. May be left out if only one runs."}},
         .effect = ToolEffect::adds,
         .lists = {"invalid_requests"},
         .answer = stop_mock}};
}

}  // namespace specgate::inline cli::mcp
