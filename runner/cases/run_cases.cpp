#include "runner/cases/run_cases.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "runner/cases/answers.h"
#include "runner/cases/logbook.h"
#include "runner/cases/shift.h"
#include "runner/cases/witnesses.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

// Each costs two starts of the service.
constexpr int max_recoveries = 5;

constexpr size_t max_suspects = 9;

enum class Fate { accepted, refused, crashed };

// A write that may have stopped the service from serving.
struct Suspect {
    const Case* test_case = nullptr;
    size_t strays_before = 0;
    Fate fate = Fate::accepted;
};

bool is_crash(int status) {
    return status == no_answer || (status >= 500 && status != 503);
}

Fate fate_of(const Result& result) {
    const std::optional<int> outcome = outcome_of(result);
    if (outcome && is_crash(*outcome)) {
        return Fate::crashed;
    }
    return is_success(result.response_status) ? Fate::accepted : Fate::refused;
}

std::string symptom_of(const Lockout& lockout) {
    return fmt::format(
        "{}, which had worked, {}", name_of(*lockout.witnesses.front()->operation),
        lockout.status == no_answer ? "gets no answer" : fmt::format("answers {}", lockout.status));
}

// A crash is the write's fault. Any other lockout may be its purpose; the check is then skipped,
// which the gate holds against a head whose base has no such lockout.
void blame_for(const Lockout& lockout, const Operation& operation, Result& result) {
    const std::string message = "after this request " + symptom_of(lockout);
    if (is_crash(lockout.status)) {
        const Rule rule = lockout.status == no_answer ? Rule::broken_response : Rule::server_error;
        add_judgement({{{{{rule, lockout.status}, message, operation.position}}}}, result);
    } else {
        add_judgement({{}, message}, result);
    }
}

class StageRunner {
public:
    StageRunner(const ContractSuite& suite, const std::vector<Stage>& stages,
                const RunSettings& settings, const Restart& restart)
        : stages_(stages),
          restart_(restart),
          session_(suite.api(), settings),
          caller_(suite, session_),
          shift_(std::in_place, caller_),
          logbook_(stages, settings) {}

    CaseRun run() {
        try {
            while (const std::optional<Lockout> lockout = run_stages()) {
                recover_from(*lockout);
            }
            shift_->own().clear();
        } catch (const Error& error) {
            run_.breakdown = error.what();
            put_back_in_haste();
        } catch (const Interrupted&) {
            const InterruptDelay delay;
            put_back_in_haste();
            throw;
        }
        run_.results = logbook_.close(session_.strays());
        run_.notes.push_back(session_.throttle().summary());
        if (const int leftovers = shift_->own().leftovers(); leftovers > 0) {
            run_.notes.push_back("the service would not delete " + count_of(leftovers, "resource") +
                                 " that the tests made");
        }
        std::erase(run_.notes, "");
        return std::move(run_);
    }

private:
    // What cannot be put back now has been warned of, and the run has its reason to end already.
    void put_back_in_haste() {
        try {
            shift_->own().put_back();
        } catch (const Error&) {
            return;
        }
    }

    // Runs the cases that have no result yet, until the service stops serving.
    std::optional<Lockout> run_stages() {
        for (const Stage& stage : stages_) {
            if (logbook_.find(stage.lanes.back().back()) != nullptr) {
                continue;
            }
            shift_->begin(stage);
            if (auto lockout = only_reads(stage) ? run_reads(stage) : run_writes(stage)) {
                return lockout;
            }
        }
        return std::nullopt;
    }

    std::optional<Lockout> run_reads(const Stage& stage) {
        for_each_index(stage.lanes.size(), session_.settings().workers, [&](size_t index) {
            for (const Case& test_case : stage.lanes[index]) {
                logbook_.enter(test_case, shift_->run(test_case, stage.tidying));
            }
        });
        for (const Lane& lane : stage.lanes) {
            for (const Case& test_case : lane) {
                witnesses_.note(test_case, *logbook_.find(test_case));
            }
        }
        return find_lockout();
    }

    std::optional<Lockout> run_writes(const Stage& stage) {
        for (const Lane& lane : stage.lanes) {
            for (const Case& test_case : lane) {
                if (logbook_.find(test_case) != nullptr) {
                    continue;
                }
                run_write(test_case, stage.tidying);
                if (std::optional<Lockout> lockout = find_lockout()) {
                    return lockout;
                }
            }
        }
        return std::nullopt;
    }

    void run_write(const Case& test_case, Tidying tidying) {
        const size_t strays_before = session_.strays().size();
        const size_t requests_before = session_.request_count();
        Result result = shift_->run(test_case, tidying);
        if (session_.request_count() > requests_before) {
            add_suspect({&test_case, strays_before, fate_of(result)});
        }
        witnesses_.note(test_case, result);
        logbook_.enter(test_case, std::move(result));
    }

    // A stop may show only some operations later. So the suspects are, of each of the last
    // operations, the last write that succeeded and the last that crashed. The very last that was
    // refused is one too, since a service may answer and then die.
    void add_suspect(const Suspect& suspect) {
        std::erase_if(suspects_, [&](const Suspect& other) {
            return other.fate == suspect.fate &&
                   (other.fate == Fate::refused ||
                    other.test_case->operation == suspect.test_case->operation);
        });
        suspects_.push_back(suspect);
        if (suspects_.size() > max_suspects) {
            suspects_.erase(suspects_.begin());
        }
    }

    // A crash is a finding, whichever request has met it.
    std::optional<int> repeat(const Case& test_case) {
        const Result result = shift_->run_aside(test_case);
        for (const Violation& violation : result.violations) {
            if (violation.id.rule == Rule::server_error) {
                session_.keep_stray({test_case.operation, violation, result.curl});
            }
        }
        return outcome_of(result);
    }

    std::optional<Lockout> find_lockout() {
        for (const Rebuff& rebuff : session_.take_rebuffs()) {
            if (std::optional<Lockout> lockout = witnesses_.find_lockout(rebuff, repeat_)) {
                return lockout;
            }
        }
        return std::nullopt;
    }

    // What the last instance has made is left alone: its keys may be another record's by now.
    void start_anew() {
        restart_();
        session_.begin_anew();
        shift_.emplace(caller_);
    }

    // The first suspect that brings the lockout about again, on a service that was cured of it.
    std::optional<Suspect> find_culprit(const Lockout& lockout) {
        start_anew();
        if (persists(lockout, repeat_)) {
            return std::nullopt;
        }
        for (const Suspect& suspect : suspects_) {
            shift_->run_aside(*suspect.test_case);
            if (persists(lockout, repeat_)) {
                return suspect;
            }
        }
        return std::nullopt;
    }

    std::string describe(const Lockout& lockout) const {
        std::string opening = "the service stopped serving: " + symptom_of(lockout);
        if (suspects_.empty()) {
            return opening;
        }
        const auto is_accepted = [](const Suspect& one) { return one.fate == Fate::accepted; };
        const auto success = std::find_if(suspects_.rbegin(), suspects_.rend(), is_accepted);
        const Suspect& last = success != suspects_.rend() ? *success : suspects_.back();
        return fmt::format(
            "{}; the last write before that was {}; if it is the cause, `exclude` its operation, "
            "or give a `reset` that undoes it",
            opening, id_of(*last.test_case));
    }

    // The run goes on without the operation that is to blame. Throws an Error if it cannot.
    void recover_from(const Lockout& lockout) {
        const bool may_recover = restart_ && !suspects_.empty() && ++recoveries_ <= max_recoveries;
        const std::optional<Suspect> culprit = may_recover ? find_culprit(lockout) : std::nullopt;
        if (!culprit) {
            throw Error(describe(lockout));
        }
        start_anew();
        const Case& test_case = *culprit->test_case;
        const Operation& writer = writer_of(test_case);
        logbook_.rewind_to(test_case);
        session_.forget_strays(culprit->strays_before, lockout.status);
        blame_for(lockout, writer, *logbook_.find(test_case));
        session_.ban(writer, "not sent, since it has stopped the service from serving");
        run_.notes.push_back(
            fmt::format("after {}, {}; the run went on without that operation, on a fresh service",
                        id_of(test_case), symptom_of(lockout)));
        suspects_.clear();
    }

    const std::vector<Stage>& stages_;
    const Restart& restart_;
    Session session_;
    Caller caller_;
    std::optional<Shift> shift_;
    Logbook logbook_;
    Witnesses witnesses_;
    const Repeat repeat_ = [this](const Case& test_case) { return repeat(test_case); };
    std::vector<Suspect> suspects_;
    int recoveries_ = 0;
    CaseRun run_;
};

}  // namespace

CaseRun run_cases(const ContractSuite& suite, const std::vector<Stage>& stages,
                  const RunSettings& settings, const Restart& restart) {
    return StageRunner(suite, stages, settings, restart).run();
}

}  // namespace specgate::inline runner
