// Each media type of the body, one that is not listed, a malformed body, and an unknown id.
#include <algorithm>

#include "contracts/cases/adjustments.h"
#include "contracts/cases/case_list.h"
#include "contracts/cases/drafts.h"
#include "contracts/cases/suite.h"
#include "contracts/messages/bodies.h"
#include "contracts/values/own_values.h"
#include "specs/model/media_types.h"

namespace specgate::inline contracts {
namespace {

void add_media_type(CaseList& list, const SharedInputs& usual, const Content& content) {
    Case made{.name = "body as " + content.media_type, .controls = {{usual}}};
    try {
        made.inputs = with_content(list.operation(), *usual, content, list.fixed());
        build_request(list.operation(), made.inputs, Damage::none);
    } catch (const Error& obstacle) {
        made.obstacle = obstacle;
        list.add(std::move(made));
        return;
    }
    made.is_sent_as_is = !can_carry_members(made.inputs);
    made.expectation = {
        .place = content.media_type,
        .point = "the body is sent as " + content.media_type,
        .position = content.position,
        .is_described = made.inputs.body == usual->body && !is_empty_form(made.inputs)};
    list.propose(std::move(made));
}

void add_damaged_bodies(CaseList& list, const SharedInputs& usual) {
    const auto propose = [&](const char* name, const char* keyword, Damage damage) {
        list.propose({.name = name,
                      .expectation = {.aim = Aim::refusal, .keyword = keyword},
                      .inputs = *usual,
                      .damage = damage,
                      .controls = {{usual}}});
    };
    // An upload of any bytes has no type to get wrong.
    const std::string media_type = concrete_type(*usual->content);
    if (!list.operation().body->is_type_assumed && media_type != "application/octet-stream") {
        propose("wrong media type", "media-type", Damage::media_type);
    }
    if (is_json(media_type)) {
        propose("malformed body", "syntax", Damage::syntax);
    }
}

// Only the reader of an item whose ids the service issues is bound to miss an unknown one: a PUT
// may create it, a DELETE may be idempotent, and its sub-collection may be shown as empty.
bool must_be_missing(const Operation& operation, const ResourceKind* subject) {
    return subject != nullptr && subject->reader == &operation && subject->creator != nullptr &&
           subject->is_creators_own && !subject->is_creator_guessed && documents(operation, 404);
}

void add_unknown_id(CaseList& list, const SharedInputs& usual) {
    const Operation& operation = list.operation();
    const Resources& resources = list.suite().resources();
    const ResourceKind* subject = resources.subject_of(operation);
    const std::optional<Place> place = resources.id_place_of(operation);
    if (!place || find_value(*usual, *place) == nullptr ||
        (subject != nullptr && subject->creator == &operation && !subject->is_creator_guessed)) {
        return;
    }
    Case made{.name = "unknown id", .inputs = *usual, .tested = place, .controls = {{usual}}};
    const std::optional<Json> id = unheard_of(*usual, *place, seed_of(name_of(operation)));
    if (!id) {
        return;
    }
    for (const Mention& mention : resources.mentions_in(operation, *usual)) {
        if (mention.resource == subject && mention.place.parameter == nullptr) {
            set_value(made.inputs, mention.place,
                      fitted(*id, schemas_at(*usual, mention.place)).value_or(*id));
            made.written.push_back(mention.place);
        }
    }
    set_value(made.inputs, *place, *id);
    made.expectation = {.aim = Aim::absence,
                        .place = place->parameter->name,
                        .position = place->parameter->position,
                        .must_be_missing = must_be_missing(operation, subject)};
    list.propose(std::move(made));
}

}  // namespace

void add_message_cases(CaseList& list, const SharedInputs& usual) {
    add_unknown_id(list, usual);
    if (usual->content == nullptr) {
        return;
    }
    for (const Content& content : list.operation().body->contents) {
        if (&content != usual->content) {
            add_media_type(list, usual, content);
        }
    }
    add_damaged_bodies(list, usual);
}

}  // namespace specgate::inline contracts
