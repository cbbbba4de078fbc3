// Runs a case that takes two requests: a write and a read, or the two ends of a link.
#pragma once

#include <optional>
#include <stdexcept>

#include "contracts/checks/judge.h"
#include "runner/ownership/own_resources.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

class StoryPlayer {
public:
    StoryPlayer(const Caller& caller, OwnResources& own, const Case& test_case, Result& result);

    // Fills in the result.
    void play();

private:
    // Ends a story that cannot go on. Its case is skipped, unless it has failed already.
    struct Halt : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    // The plots, in story_plots.cpp.
    void play_plot();
    void create_and_read();
    void create_and_list();
    void update_and_read();
    std::optional<Answer> read_blank_state() const;
    void remove_and_read();
    bool shows_nothing(const Answer& read) const;
    void follow_link();
    bool is_listed(const Extract& id) const;
    void blame_reader(const Answer& read);

    // The steps that they share.
    Inputs usual_inputs(const Operation& operation) const;
    Prepared prepare(const Operation& operation, const Inputs& inputs, PutMode put) const;
    Prepared read_of(const Prepared& write) const;
    Prepared after_write(Prepared read) const;
    Answer look(const Prepared& read) const;
    Answer send_own(const Prepared& request);
    Answer send_other(const Prepared& request) const;
    Answer send_write(const Prepared& request);
    Answer send_read(const Prepared& request);
    void judge_write(Judgement judgement, const Answer& read);
    void add_to_result(Judgement judgement);

    const Caller& caller_;
    OwnResources& own_;
    const Case& case_;
    const Story& story_;
    Result& result_;
    bool is_writes_case_;
    Made* made_ = nullptr;  // The first request, once it has succeeded.
};

}  // namespace specgate::inline runner
