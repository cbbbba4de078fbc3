#include "runner/cases/story_player.h"

#include <fmt/format.h>

#include "runner/cases/answers.h"
#include "specs/samples/sample.h"

namespace specgate::inline runner {

StoryPlayer::StoryPlayer(const Caller& caller, OwnResources& own, const Case& test_case,
                         Result& result)
    : caller_(caller),
      own_(own),
      case_(test_case),
      story_(*test_case.story),
      result_(result),
      is_writes_case_(story_.plot != Plot::link && story_.first == test_case.operation) {}

void StoryPlayer::play() {
    try {
        play_plot();
    } catch (const Halt& halt) {
        add_to_result({{}, halt.what()});
    }
}

Inputs StoryPlayer::usual_inputs(const Operation& operation) const {
    std::optional<Inputs> inputs = caller_.suite().usual_inputs(operation);
    if (!inputs) {
        throw Halt(name_of(operation) + " has no valid request");
    }
    // A story is about one record, even where the spec makes its id optional.
    const std::optional<Place> id = caller_.suite().resources().id_place_of(operation);
    if (id && find_value(*inputs, *id) == nullptr) {
        const Schema* schema = id->parameter->schema;
        const std::optional<Json> value = schema ? sample(*schema, {}) : std::nullopt;
        set_value(*inputs, *id, value.value_or("1"));
    }
    return std::move(*inputs);
}

// A story is about a resource of its own, whichever id the config has fixed.
Prepared StoryPlayer::prepare(const Operation& operation, const Inputs& inputs, PutMode put) const {
    const Resources& resources = caller_.suite().resources();
    const FixedValues fixed = caller_.suite().fixed_values(operation);
    const ResourceKind* subject = resources.subject_of(operation);
    const std::optional<Place> own_id =
        subject && subject->is_made_on_demand() ? resources.id_place_of(operation) : std::nullopt;
    const auto stays = [&](const Place& place) {
        return place != own_id && fixed.holds(inputs, place);
    };
    const Inputs accepted = own_.accepted().adjusted(operation, inputs, id_of(case_), stays);
    Prepared request = own_.prepare({operation, accepted}, stays, put);
    if (!request.hold.empty()) {
        throw Halt(request.hold);
    }
    return request;
}

// The read of the very resource that the write goes to.
Prepared StoryPlayer::read_of(const Prepared& write) const {
    Prepared read = prepare(*story_.second, usual_inputs(*story_.second), PutMode::update);
    read.follow(write);
    return read;
}

Prepared StoryPlayer::after_write(Prepared read) const {
    read.add_step(*made_);
    return read;
}

Answer StoryPlayer::look(const Prepared& read) const {
    Answer answer = send_other(read);
    if (!is_success(answer.status())) {
        throw Halt(fmt::format("before the write, {} answers {}", name_of(*read.operation),
                               answer.status()));
    }
    return answer;
}

// The case's own request is judged as any other.
Answer StoryPlayer::send_own(const Prepared& request) {
    Answer answer = own_.send(case_, request);
    record_answer(caller_, case_, answer, no_control, result_);
    return answer;
}

// The other request only has to serve.
Answer StoryPlayer::send_other(const Prepared& request) const {
    return own_.assist({.operation = request.operation, .name = id_of(case_), .story = story_},
                       request);
}

Answer StoryPlayer::send_write(const Prepared& request) {
    Answer answer = is_writes_case_ ? send_own(request) : send_other(request);
    made_ = answer.made;
    if (made_ == nullptr) {
        throw Halt(is_writes_case_
                       ? result_.note
                       : fmt::format("{} answers {}", name_of(*story_.first), answer.status()));
    }
    if (answer.status() == 202 && story_.plot != Plot::link) {
        throw Halt("the write answers 202, so its effect may come later");
    }
    return answer;
}

Answer StoryPlayer::send_read(const Prepared& request) {
    Answer answer = is_writes_case_ ? send_other(request) : send_own(request);
    result_.curl = request.script(answer.line);
    if (!is_writes_case_ && answer.is_missing() && story_.plot != Plot::remove &&
        result_.status == Status::skipped) {
        result_.note = "what " + name_of(*story_.first) + " answered cannot be read";
        result_.response_status = story_.plot == Plot::link ? answer.status() : 0;
    }
    return answer;
}

// A write is blamed only where a valid answer shows its data missing, stale or undeleted.
void StoryPlayer::judge_write(Judgement judgement, const Answer& read) {
    std::vector<Violation> violations = find_violations(*story_.second, read.exchange.response);
    std::erase_if(violations, is_about_latency);
    const bool is_fair = violations.empty() || judgement.violations.empty();
    if (is_success(read.status()) ? !is_fair : !read.is_missing() || story_.resource == nullptr) {
        throw Halt(name_of(*story_.second) + " gives no valid answer to compare with");
    }
    add_to_result(std::move(judgement));
}

void StoryPlayer::add_to_result(Judgement judgement) {
    add_judgement(std::move(judgement), result_);
}

}  // namespace specgate::inline runner
