#include "runner/cases/delete_guard.h"

#include <algorithm>

namespace specgate {

bool needs_guard(const Prepared& request, const RunSettings& settings) {
    const bool is_own = request.subject != nullptr && request.subject->is_own;
    return request.operation->method == "DELETE" && !is_own && !settings.deletes_any;
}

std::optional<Answer> read_subject(const Caller& caller, const Prepared& request) {
    const ResourceKind* subject = caller.suite().resources().subject_of(*request.operation);
    const Operation* reader =
        subject != nullptr && !subject->item_path.empty() ? subject->reader : nullptr;
    const std::optional<Inputs> inputs =
        reader ? caller.suite().usual_inputs(*reader) : std::nullopt;
    if (!inputs || !caller.session().obstacle_to(*reader).empty()) {
        return std::nullopt;
    }
    Prepared read(*reader, *inputs);
    read.follow(request);
    return caller.call({reader, "a look at " + name_of(*request.operation)}, read);
}

std::string guard_delete(const Caller& caller, const Case& test_case, Prepared& request) {
    if (!needs_guard(request, caller.session().settings())) {
        return "";
    }
    const char* const obstacle =
        "it could delete what the tests did not make; --delete-any allows that";
    const std::optional<Place> place = caller.suite().resources().id_place_of(*request.operation);
    if (!place || find_value(request.inputs, *place) == nullptr) {
        return obstacle;
    }
    const Aim aim = test_case.expectation.aim;
    const bool is_tested = test_case.tested && is_within(*test_case.tested, *place);
    const bool is_the_point = is_tested || std::ranges::count(test_case.written, *place) > 0;
    if (!is_the_point) {
        const std::optional<Json> id =
            unheard_of(request.inputs, *place, seed_of(request.operation->path));
        if (!id) {
            return obstacle;
        }
        request.set(*place, *id);
    }
    // An id that is 0, or that an example gives, may well exist.
    const bool is_unheard_of =
        !is_the_point || aim == Aim::absence ||
        (aim == Aim::refusal && find_value(request.inputs, *place)->is_string());
    const std::optional<Answer> read = read_subject(caller, request);
    const bool is_absent = read && read->status() >= 400 && read->status() < 500;
    const bool is_present = read && is_success(read->status());
    return is_absent || (is_unheard_of && !is_present) ? "" : obstacle;
}

}  // namespace specgate
