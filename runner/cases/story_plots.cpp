// What happens in each kind of story.
#include <algorithm>

#include <fmt/format.h>

#include "contracts/resources/read_back.h"
#include "runner/calls/looks.h"
#include "runner/cases/story_player.h"
#include "runner/ownership/renames.h"
#include "specs/documents/json_text.h"

namespace specgate::inline runner {

void StoryPlayer::play_plot() {
    for (const Operation* operation : {story_.first, story_.second}) {
        if (const std::string obstacle = caller_.session().obstacle_to(*operation);
            !obstacle.empty()) {
            throw Halt(fmt::format("{} is not called ({})", name_of(*operation), obstacle));
        }
    }
    switch (story_.plot) {
        case Plot::create:
            return story_.resource != nullptr ? create_and_read() : create_and_list();
        case Plot::update: return update_and_read();
        case Plot::remove: return remove_and_read();
        case Plot::link: return follow_link();
    }
}

void StoryPlayer::create_and_read() {
    const Answer write = send_write(prepare(*story_.first, story_.first_inputs, PutMode::create));
    const ResourceKind& resource = *story_.resource;
    const std::optional<Extract> located = find_id_in_location(resource, made_->call);
    const bool is_located = located && resource.expression.empty() && resource.qualifiers.empty();
    const std::optional<Key> key = is_located ? Key{*located} : own_.key_of(resource, *made_);
    const std::optional<Prepared> request =
        key ? own_.address(*story_.second, *made_, resource, *key) : std::nullopt;
    if (!request) {
        throw Halt(name_of(*story_.first) + " gives no id that " + name_of(*story_.second) +
                   " takes");
    }
    const Answer read = send_read(*request);
    if (read.is_missing() && (key->id.is_guess || resource.is_creator_guessed)) {
        throw Halt("the id of the new resource could only be guessed; a link would tell it");
    }
    if (read.is_missing() && is_listed(key->id)) {
        blame_reader(read);
    } else if (is_writes_case_) {
        judge_write(check_created(write.call(), read.call()), read);
    }
}

void StoryPlayer::create_and_list() {
    const Answer write = send_write(prepare(*story_.first, story_.first_inputs, PutMode::create));
    Prepared request(*story_.second, usual_inputs(*story_.second));
    request.follow(write.request);
    request.add_step(*made_);
    const Answer list = send_read(request);
    if (is_writes_case_) {
        judge_write(check_listed(write.call(), list.call()), list);
    }
}

void StoryPlayer::update_and_read() {
    Prepared request = prepare(*story_.first, story_.first_inputs, PutMode::update);
    Json sent_earlier = request.subject != nullptr ? request.subject->call.inputs.body : Json();
    if (story_.prelude) {
        const Inputs prelude =
            caller_.suite().personalised(*story_.first, *story_.prelude, case_.name);
        Prepared earlier = prepare(*story_.first, prelude, PutMode::update);
        if (const auto name = find_renaming(caller_.suite().resources(), earlier)) {
            earlier.set(*name, earlier.subject->key.id.value);
        }
        if (const Made* made = send_other(earlier).made) {
            request.add_step(*made);
            sent_earlier = earlier.inputs.body;
        }
    }
    const Answer before = look(read_of(request));
    const FixedValues fixed = caller_.suite().fixed_values(*story_.first);
    Inputs changed = request.inputs;
    make_different(changed, before.call(), [&](const Place& place) {
        return fixed.holds(request.inputs, place) || std::ranges::count(request.bound, place) > 0;
    });
    request.shown.body = request.shown.body.patch(Json::diff(request.inputs.body, changed.body));
    request.inputs = std::move(changed);
    const Answer write = send_write(request);
    Prepared read = after_write(before.request);
    const std::optional<Place> key = caller_.suite().resources().id_place_of(*story_.second);
    const std::optional<Place>& new_key = write.request.new_key;
    if (key && new_key &&
        request.subject->key.id.value == *find_value(write.request.inputs, *new_key)) {
        read.set(*key, request.subject->key.id.value);
    }
    const Answer after = send_read(read);
    if (is_writes_case_) {
        judge_write(check_updated(before.call(), write.call(), after.call(), sent_earlier), after);
    }
}

// What "/pets/{id}/settings" shows before any PUT; nothing for a resource with an id.
std::optional<Answer> StoryPlayer::read_blank_state() const {
    const Operation& put = *story_.resource->creator;
    return story_.resource->key.empty()
               ? read_subject(caller_, prepare(put, usual_inputs(put), PutMode::update))
               : std::nullopt;
}

// Whether a read below a deleted resource shows an empty list, or what it shows for any unknown id.
bool StoryPlayer::shows_nothing(const Answer& read) const {
    const Resources& resources = caller_.suite().resources();
    const Operation& reader = *story_.second;
    if (!is_success(read.status())) {
        return false;
    }
    const bool is_collection = resources.find("POST", reader.path) != nullptr ||
                               parse_json(read.exchange.response.body).value_or(nullptr).is_array();
    if (is_collection && is_list(read.call()) && items_in(read.call()).empty()) {
        return true;
    }
    const std::optional<Place> id = resources.id_place_of(reader);
    if (!id) {
        return false;
    }
    Prepared stranger = read.request;
    stranger.mark_anew(*id, id_of(case_));
    const Answer other = caller_.look(stranger);
    return is_success(other.status()) &&
           other.exchange.response.body == read.exchange.response.body;
}

void StoryPlayer::remove_and_read() {
    const std::optional<Answer> blank = read_blank_state();
    const Prepared read = prepare(*story_.second, usual_inputs(*story_.second), PutMode::update);
    const Prepared request = prepare(*story_.first, story_.first_inputs, PutMode::update);
    if (request.subject == nullptr) {
        throw Halt("it has no resource of its own to delete" +
                   (request.lack.empty() ? "" : ", since " + request.lack));
    }
    const Answer before = look(read);
    const Answer write = send_write(request);
    const bool is_about_part = story_.second != story_.resource->reader;
    const bool is_about_child =
        is_about_part || caller_.suite().resources().subject_of(*story_.first) != story_.resource;
    if (const auto parent = is_about_child ? read_subject(caller_, request) : std::nullopt;
        parent && !parent->is_missing()) {
        throw Halt("the deleted resource itself can still be read");
    }
    const Answer after = send_read(after_write(read));
    const bool is_reset = blank && blank->status() == after.status() &&
                          blank->exchange.response.body == after.exchange.response.body;
    if (is_writes_case_ && !is_reset && !(is_about_part && shows_nothing(after))) {
        judge_write(check_deleted(before.call(), write.call(), after.call()), after);
    } else if (!is_writes_case_ && after.is_missing() && result_.status == Status::skipped) {
        result_.status = Status::passed;
        result_.note = result_.excerpt = "";
    }
}

void StoryPlayer::follow_link() {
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
    send_read(own_.prepare(request, is_linked, PutMode::update));
}

// The list has it, so it was made, and it is the reader that cannot find it.
bool StoryPlayer::is_listed(const Extract& id) const {
    const Operation* lister = story_.resource->lister;
    const std::optional<Inputs> inputs =
        lister ? caller_.suite().usual_inputs(*lister) : std::nullopt;
    if (!inputs || !caller_.session().obstacle_to(*lister).empty()) {
        return false;
    }
    Prepared request(*lister, *inputs);
    request.follow(made_->request);
    return lists_id(send_other(request).call(), *story_.resource, id.value);
}

void StoryPlayer::blame_reader(const Answer& read) {
    if (is_writes_case_) {
        throw Halt("the new resource is listed, but " + name_of(*story_.second) +
                   " cannot find it");
    }
    result_.response_status = read.status();
    const Violation refusal{{Rule::refused, read.status()},
                            fmt::format("{} for a new resource that {} lists", read.status(),
                                        name_of(*story_.resource->lister)),
                            story_.second->position};
    add_to_result({{{refusal}}});
}

}  // namespace specgate::inline runner
