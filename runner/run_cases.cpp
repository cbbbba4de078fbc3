#include "runner/run_cases.h"

#include <atomic>
#include <future>

#include <fmt/core.h>

#include "contracts/judge.h"
#include "runner/curl_line.h"
#include "support/text.h"

namespace specgate {
namespace {

// After this many in a row, the service is stuck and each further case would only wait.
constexpr int max_timeouts = 5;

HttpRequest with_headers(HttpRequest request, const std::vector<Header>& given) {
    // The body's own type stays, and a body-less request needs none.
    std::vector<Header> added = given;
    std::erase_if(added,
                  [](const Header& header) { return lowercase(header.name) == "content-type"; });
    const std::optional<std::string> cookies = find_header(request.headers, "Cookie");
    for (Header& header : added) {
        header.value += cookies && lowercase(header.name) == "cookie" ? "; " + *cookies : "";
    }
    std::erase_if(request.headers, [&](const Header& header) {
        return find_header(added, header.name).has_value();
    });
    request.headers.insert(request.headers.begin(), added.begin(), added.end());
    return request;
}

Violation violation_for(const Exchange& exchange, const Operation& operation) {
    if (exchange.mishap == Mishap::too_large) {
        return {"response-too-large", "the response is larger than 64 MiB", operation.position};
    }
    return {exchange.mishap == Mishap::timed_out ? "timeout" : "broken-response",
            "no whole response: " + exchange.detail, operation.position};
}

class CaseRunner {
public:
    explicit CaseRunner(const RunSettings& settings) : settings_(settings) {}

    // Each worker takes the next lane that no other has taken.
    void run_stage(const Stage& stage, CaseRun& run) {
        std::vector<CaseRun> lanes(stage.size());
        std::atomic<size_t> next = 0;
        const auto work = [&] {
            for (size_t index = next++; index < stage.size() && !is_broken_; index = next++) {
                lanes[index] = run_lane(stage[index]);
            }
        };
        std::vector<std::future<void>> workers(std::min<size_t>(settings_.workers, stage.size()));
        for (std::future<void>& worker : workers) {
            worker = std::async(std::launch::async, work);
        }
        for (std::future<void>& worker : workers) {
            worker.get();
        }
        for (CaseRun& lane : lanes) {
            std::ranges::move(lane.results, std::back_inserter(run.results));
            run.breakdown = run.breakdown.empty() ? lane.breakdown : run.breakdown;
        }
    }

private:
    CaseRun run_lane(const Lane& lane) {
        CaseRun run;
        try {
            for (const Case& test_case : lane) {
                run.results.push_back(run_case(test_case));
            }
        } catch (const Error& error) {
            is_broken_ = true;
            run.breakdown = error.what();
        }
        return run;
    }

    Result run_case(const Case& test_case) {
        const Operation& operation = *test_case.operation;
        Result result{
            .id = id_of(test_case), .operation = name_of(operation), .case_name = test_case.name};
        if (!test_case.request) {
            result.note = test_case.obstacle;
            return result;
        }
        if (!is_safe_method(operation.method) && !settings_.allows_writes) {
            result.note = "a write to a service that is not local needs --allow-writes";
            return result;
        }
        const HttpRequest request = with_headers(*test_case.request, settings_.headers);
        result.curl = curl_line(request, settings_.headers);
        const Exchange exchange = send_request(settings_.connection, request);
        require_living_service(exchange, result.id);
        if (exchange.mishap == Mishap::none) {
            record_judgement(test_case, exchange.response, result);
        } else {
            result.status = Status::failed;
            result.violations = {violation_for(exchange, operation)};
        }
        return result;
    }

    void require_living_service(const Exchange& exchange, const std::string& id) {
        const std::string origin = origin_of(settings_.connection.address);
        if (exchange.mishap == Mishap::unreachable) {
            throw Error(fmt::format("cannot reach the service at {} for {}: {}", origin, id,
                                    exchange.detail));
        }
        // A dying process closes the connection a moment before its port.
        const auto is_down = [&] { return !accepts_connections(settings_.connection.address); };
        if (exchange.mishap == Mishap::broken && wait_until(is_down, Seconds(0.1))) {
            throw Error(fmt::format("the service at {} went down while answering {}", origin, id));
        }
        timeouts_ = exchange.mishap == Mishap::timed_out ? timeouts_ + 1 : 0;
        if (timeouts_ >= max_timeouts) {
            throw Error(fmt::format(
                "the service at {} has stopped answering: {} requests in a row timed out, up to {}",
                origin, max_timeouts, id));
        }
    }

    void record_judgement(const Case& test_case, const HttpResponse& response,
                          Result& result) const {
        Judgement judgement = judge(*test_case.operation, test_case.origin, response);
        result.response_status = response.status;
        result.violations = std::move(judgement.violations);
        result.note = judgement.unchecked;
        if (!result.violations.empty()) {
            result.status = Status::failed;
            return;
        }
        result.status = judgement.refusal.empty() ? Status::passed : Status::skipped;
        result.note = judgement.refusal.empty() ? result.note : judgement.refusal;
        const Api* earlier = settings_.earlier_api;
        if (const Operation* before =
                earlier ? find_operation(*earlier, result.operation) : nullptr) {
            result.excused = judge(*before, test_case.origin, response).violations;
        }
    }

    const RunSettings& settings_;
    std::atomic<bool> is_broken_ = false;
    std::atomic<int> timeouts_ = 0;
};

}  // namespace

CaseRun run_cases(const std::vector<Stage>& stages, const RunSettings& settings) {
    CaseRunner runner(settings);
    CaseRun run;
    for (auto stage = stages.begin(); stage != stages.end() && run.breakdown.empty(); ++stage) {
        runner.run_stage(*stage, run);
    }
    return run;
}

}  // namespace specgate
