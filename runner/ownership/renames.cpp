#include "runner/ownership/renames.h"

#include <string>
#include <vector>

#include "contracts/resources/view.h"
#include "runner/calls/exclusions.h"
#include "runner/calls/looks.h"
#include "runner/ownership/held.h"
#include "specs/documents/json_text.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline runner {
namespace {

// Whether the creation sent the key, or was answered with it, in a member of this name.
bool has_key_as(const Made& made, const std::string& name) {
    const Place member = child_of({}, name);
    const View echo(made.call, made.call.inputs.body);
    return is_same(find_value(made.call.inputs, member), &made.key.id.value) ||
           is_same(echo.find(member.pointer), &made.key.id.value);
}

std::optional<Answer> look_up_subject(const Caller& caller, const Prepared& request,
                                      const Json& key) {
    return look_up(caller, *request.subject->own, key, request);
}

}  // namespace

std::optional<Place> find_renaming(const Resources& resources, const Prepared& request) {
    const Made* subject = request.subject;
    if (subject == nullptr || subject->own == nullptr || !subject->key.id.value.is_string() ||
        !request.inputs.body.is_object()) {
        return std::nullopt;
    }
    const bool is_update = resources.subject_of(*request.operation) == subject->own;
    for (const auto& [name, value] : request.inputs.body.items()) {
        if (!value.is_string() || plain_text(value).empty() || value == subject->key.id.value) {
            continue;
        }
        const std::vector<std::string> words = split_words(name);
        const bool says_new = words.size() > 1 && words.front() == "new";
        const std::string rest = says_new ? join({words.begin() + 1, words.end()}, "_") : "";
        if (says_new ? has_key_as(*subject, rest) || fit_as_key(*subject->own, rest) != KeyFit::none
                     : is_update && has_key_as(*subject, name)) {
            return child_of({}, name);
        }
    }
    return std::nullopt;
}

void clear_new_key(const Caller& caller, const Case& test_case, Prepared& request) {
    const Operation& operation = *request.operation;
    const std::optional<Place> place = find_renaming(caller.suite().resources(), request);
    if (!place) {
        return;
    }
    const auto look = [&] {
        return look_up_subject(caller, request, *find_value(request.inputs, *place));
    };
    std::optional<Answer> read = look();
    if (read && is_success(read->status()) && test_case.tested != place) {
        request.mark_anew(*place, id_of(test_case));
        read = look();
    }
    if (read && read->is_missing()) {
        request.new_key = place;
    } else if (read && is_success(read->status()) &&
               !may_change_anything(caller.session().settings(), operation)) {
        throw HeldBack(operation, "it may overwrite the record that has the new name");
    }
}

bool follow_rename(const Caller& caller, const Prepared& request) {
    if (!request.new_key) {
        return false;
    }
    const std::optional<Answer> old =
        look_up_subject(caller, request, request.subject->key.id.value);
    if (!old || is_success(old->status())) {
        return false;
    }
    const Json& key = *find_value(request.inputs, *request.new_key);
    const std::optional<Answer> moved = look_up_subject(caller, request, key);
    if (!moved || !is_success(moved->status())) {
        return false;
    }
    request.subject->key.id = {.value = key};
    return true;
}

}  // namespace specgate::inline runner
