#include "runner/cases/stories.h"

#include <algorithm>

#include <fmt/core.h>

#include "contracts/state/read_back.h"
#include "runner/cases/answers.h"
#include "runner/cases/delete_guard.h"
#include "specs/documents/json_text.h"

namespace specgate {
namespace {

// Ends a story that cannot go on. Its case is skipped, unless it has failed already.
struct Halt : std::runtime_error {
    using std::runtime_error::runtime_error;
};

bool is_missing(const Answer& answer) {
    return answer.status() == 404 || answer.status() == 410;
}

class StoryPlayer {
public:
    StoryPlayer(const Caller& caller, OwnResources& own, const Case& test_case, Result& result)
        : caller_(caller),
          own_(own),
          case_(test_case),
          story_(*test_case.story),
          result_(result),
          is_writes_case_(story_.plot != Plot::link && story_.first == test_case.operation) {}

    void play() {
        for (const Operation* operation : {story_.first, story_.second}) {
            if (const std::string obstacle = caller_.session().obstacle_to(*operation);
                !obstacle.empty()) {
                throw Halt(fmt::format("{} is not called ({})", name_of(*operation), obstacle));
            }
        }
        switch (story_.plot) {
            case Plot::create:
                story_.resource != nullptr ? create_and_read() : create_and_list();
                break;
            case Plot::update: update_and_read(); break;
            case Plot::remove: remove_and_read(); break;
            case Plot::link: follow_link(); break;
        }
    }

private:
    void create_and_read() {
        const Answer write =
            send_write(prepare(*story_.first, story_.first_inputs, PutMode::create));
        const ResourceKind& resource = *story_.resource;
        const std::optional<Extract> located = find_id_in_location(resource, made_->call);
        const std::optional<Extract> id =
            located && resource.expression.empty() ? located : find_id(resource, made_->call);
        const std::optional<Prepared> request =
            id ? own_.address(*story_.second, *made_, resource, *id) : std::nullopt;
        if (!request) {
            throw Halt(name_of(*story_.first) + " gives no id that " + name_of(*story_.second) +
                       " takes");
        }
        const Answer read = send_read(*request);
        if (is_missing(read) && id->is_guess) {
            throw Halt("the id of the new resource could only be guessed; a link would tell it");
        }
        if (is_missing(read) && is_listed(*id)) {
            blame_reader(read);
        } else if (is_writes_case_) {
            judge_write(check_created(write.call(), valid_call(read)));
        }
    }

    void create_and_list() {
        const Answer write =
            send_write(prepare(*story_.first, story_.first_inputs, PutMode::create));
        Prepared request(*story_.second, usual_inputs(*story_.second));
        request.follow(write.request);
        request.add_step(*made_);
        const Answer list = send_read(request);
        if (is_writes_case_) {
            judge_write(check_listed(write.call(), valid_call(list)));
        }
    }

    void update_and_read() {
        Prepared request = prepare(*story_.first, story_.first_inputs, PutMode::update);
        if (story_.prelude) {
            const Inputs prelude =
                caller_.suite().personalised(*story_.first, *story_.prelude, case_.name);
            if (const Made* made = own_.adopt(caller_.assist(
                    prepare(*story_.first, prelude, PutMode::update), id_of(case_)))) {
                request.add_step(*made);
            }
        }
        const Answer before = look(read_of(request));
        const FixedValues fixed = caller_.suite().fixed_values(*story_.first);
        Inputs changed = request.inputs;
        make_different(changed, before.call(), [&](const Place& place) {
            return fixed.holds(request.inputs, place) ||
                   std::ranges::count(request.bound, place) > 0;
        });
        request.shown.body =
            request.shown.body.patch(Json::diff(request.inputs.body, changed.body));
        request.inputs = std::move(changed);
        const Answer write = send_write(request);
        const Answer after = send_read(after_write(before.request));
        if (is_writes_case_) {
            judge_write(check_updated(before.call(), write.call(), valid_call(after)));
        }
    }

    // What "/pets/{id}/settings" shows before any PUT; nothing for a resource with an id.
    std::optional<Answer> read_blank_state() const {
        const Operation& put = *story_.resource->creator;
        return story_.resource->key.empty()
                   ? read_subject(caller_, prepare(put, usual_inputs(put), PutMode::update))
                   : std::nullopt;
    }

    void remove_and_read() {
        const std::optional<Answer> blank = read_blank_state();
        const Prepared read =
            prepare(*story_.second, usual_inputs(*story_.second), PutMode::update);
        const Prepared request = prepare(*story_.first, story_.first_inputs, PutMode::update);
        if (request.subject == nullptr || !request.subject->is_own) {
            throw Halt("it has no resource of its own to delete" +
                       (request.lack.empty() ? "" : ", since " + request.lack));
        }
        const Answer before = look(read);
        const Answer write = send_write(request);
        const bool is_about_child =
            caller_.suite().resources().subject_of(*story_.first) != story_.resource;
        if (const auto parent = is_about_child ? read_subject(caller_, request) : std::nullopt;
            parent && !is_missing(*parent)) {
            throw Halt("the deleted resource itself can still be read");
        }
        const Answer after = send_read(after_write(read));
        const bool is_reset = blank && blank->status() == after.status() &&
                              blank->exchange.response.body == after.exchange.response.body;
        if (is_writes_case_ && !is_reset) {
            judge_write(check_deleted(before.call(), write.call(), valid_call(after)));
        } else if (!is_writes_case_ && is_missing(after) && result_.status == Status::skipped) {
            result_.status = Status::passed;
            result_.note = result_.excerpt = "";
        }
    }

    void follow_link() {
        send_write(prepare(*story_.first, story_.first_inputs, PutMode::create));
        Prepared request(*story_.second, case_.inputs);
        std::vector<Place> linked;
        const auto take = [&](const Place& place, const Json& expression) {
            const std::optional<Extract> value = evaluate_expression(expression, made_->call);
            if (!value || !request.take(place, *made_, *value, "linked_" + name_of(place))) {
                throw Halt("the link's " + plain_text(expression) + " gives no valid value");
            }
            linked.push_back(place);
        };
        request.follow(made_->request);
        for (const auto& [name, expression] : story_.link->parameters) {
            if (const Parameter* parameter = find_parameter(*story_.second, name)) {
                take({parameter}, *expression);
            }
        }
        if (const Json* body = story_.link->body;
            body != nullptr && request.inputs.content != nullptr) {
            const bool is_by_member = body->is_object() && request.inputs.body.is_object();
            for (const auto& member : body->items()) {
                take(is_by_member ? child_of({}, member.key()) : Place(),
                     is_by_member ? member.value() : *body);
            }
        }
        const auto is_linked = [&](const Place& place) {
            return std::ranges::any_of(linked,
                                       [&](const Place& outer) { return is_within(place, outer); });
        };
        own_.adopt(send_read(own_.prepare(request, is_linked, PutMode::update)));
    }

    Inputs usual_inputs(const Operation& operation) const {
        std::optional<Inputs> inputs = caller_.suite().usual_inputs(operation);
        if (!inputs) {
            throw Halt(name_of(operation) + " has no valid request");
        }
        return std::move(*inputs);
    }

    // A story is about a resource of its own, whichever id the config has fixed.
    Prepared prepare(const Operation& operation, const Inputs& inputs, PutMode put) const {
        const Resources& resources = caller_.suite().resources();
        const FixedValues fixed = caller_.suite().fixed_values(operation);
        const ResourceKind* subject = resources.subject_of(operation);
        const std::optional<Place> own_id = subject && subject->is_made_on_demand()
                                                ? resources.id_place_of(operation)
                                                : std::nullopt;
        const auto stays = [&](const Place& place) {
            return place != own_id && fixed.holds(inputs, place);
        };
        return own_.prepare({operation, inputs}, stays, put);
    }

    // The read of the very resource that the write goes to.
    Prepared read_of(const Prepared& write) const {
        Prepared read = prepare(*story_.second, usual_inputs(*story_.second), PutMode::update);
        read.follow(write);
        return read;
    }

    Prepared after_write(Prepared read) const {
        read.add_step(*made_);
        return read;
    }

    Answer look(const Prepared& read) const {
        Answer answer = caller_.assist(read, case_.name);
        if (!is_success(answer.status())) {
            throw Halt(fmt::format("before the write, {} answers {}", name_of(*read.operation),
                                   answer.status()));
        }
        return answer;
    }

    // The case's own request is judged as any other; the other request only has to serve.
    Answer send(const Prepared& request, bool is_own_request) {
        if (!is_own_request) {
            return caller_.assist(request, id_of(case_));
        }
        Answer answer = caller_.call(case_, request);
        record_answer(caller_, own_, case_, answer, no_control, result_);
        return answer;
    }

    Answer send_write(const Prepared& request) {
        Answer answer = send(request, is_writes_case_);
        made_ = own_.adopt(answer);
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

    Answer send_read(const Prepared& request) {
        Answer answer = send(request, !is_writes_case_);
        result_.curl = request.script(answer.line);
        if (!is_writes_case_ && is_missing(answer) && story_.plot != Plot::remove &&
            result_.status == Status::skipped) {
            result_.note = "what " + name_of(*story_.first) + " answered cannot be read";
            result_.response_status = story_.plot == Plot::link ? answer.status() : 0;
        }
        return answer;
    }

    // A write is blamed only where a valid answer shows its data missing, stale or undeleted.
    Call valid_call(const Answer& read) const {
        std::vector<Violation> violations = find_violations(*story_.second, read.exchange.response);
        std::erase_if(violations, is_about_latency);
        const bool tells = is_success(read.status())
                               ? violations.empty()
                               : is_missing(read) && story_.resource != nullptr;
        if (!tells) {
            throw Halt(name_of(*story_.second) + " gives no valid answer to compare with");
        }
        return read.call();
    }

    // The list has it, so it was made, and it is the reader that cannot find it.
    bool is_listed(const Extract& id) const {
        const Operation* lister = story_.resource->lister;
        const std::optional<Inputs> inputs =
            lister ? caller_.suite().usual_inputs(*lister) : std::nullopt;
        if (!inputs || !caller_.session().obstacle_to(*lister).empty()) {
            return false;
        }
        Prepared request(*lister, *inputs);
        request.follow(made_->request);
        return lists_id(caller_.assist(request, case_.name).call(), *story_.resource, id.value);
    }

    void blame_reader(const Answer& read) {
        if (is_writes_case_) {
            throw Halt("the new resource is listed, but " + name_of(*story_.second) +
                       " cannot find it");
        }
        result_.response_status = read.status();
        judge_write({{{{violation_id("refused", read.status()),
                        fmt::format("{} for a new resource that {} lists", read.status(),
                                    name_of(*story_.resource->lister)),
                        story_.second->position}}}});
    }

    void judge_write(Judgement judgement) { add_judgement(std::move(judgement), result_); }

    const Caller& caller_;
    OwnResources& own_;
    const Case& case_;
    const Story& story_;
    Result& result_;
    bool is_writes_case_;
    const Made* made_ = nullptr;
};

}  // namespace

void play_story(const Caller& caller, OwnResources& own, const Case& test_case, Result& result) {
    try {
        StoryPlayer(caller, own, test_case, result).play();
    } catch (const Halt& halt) {
        add_judgement({{}, halt.what()}, result);
    }
}

}  // namespace specgate
