#include "runner/ownership/creations.h"

#include <algorithm>

#include "contracts/resources/reach.h"
#include "contracts/resources/read_back.h"
#include "runner/calls/exclusions.h"
#include "runner/calls/looks.h"

namespace specgate::inline runner {

Answer Creations::send(const Case& test_case, Prepared request) {
    named_ = {};
    try_own_names(request);
    avoid_taken_keys(test_case, request);
    std::optional<Answer> list;
    if (!surely_adds(request)) {
        take_own_names(test_case, request);
        list = read_list(request);
        if (!may_change_anything(caller_.session().settings(), *request.operation)) {
            refuse_to_overwrite(request, list);
        }
    }
    Answer answer = caller_.call(key_, test_case, std::move(request));
    if (!answer.has_succeeded()) {
        return answer;
    }
    learn_from(test_case, answer);
    if (list && !surely_adds(answer.request) &&
        loans_.borrow_changed_items(answer.request, *list)) {
        overwriters_.insert(answer.request.operation);
    }
    answer.request.is_new = has_made_new(answer, list);
    return answer;
}

std::optional<Answer> Creations::read_list(const Prepared& request) const {
    const Resources& resources = caller_.suite().resources();
    const Operation& operation = *request.operation;
    const ResourceKind* product = resources.product_of(operation);
    const Operation* lister = product != nullptr ? product->lister : nullptr;
    if (lister == nullptr && !may_attach(resources, operation)) {
        lister = resources.lister_of(operation);
    }
    std::optional<Answer> list = look_along(caller_, lister, request);
    return list && is_list(list->call()) ? list : std::nullopt;
}

bool Creations::is_whole(const std::optional<Answer>& list) {
    return list && items_in(list->call()).size() < min_page_size;
}

bool Creations::has_made_new(const Answer& answer, const std::optional<Answer>& list) {
    const Prepared& request = answer.request;
    const ResourceKind* product = caller_.suite().resources().product_of(*request.operation);
    if (surely_adds(request)) {
        return true;
    }
    const std::optional<Json> key = key_in(answer.call(), product);
    if (product == nullptr || !key || (list && lists_id(list->call(), *product, *key))) {
        return false;
    }
    std::vector<NameInput> names = names_of(request);
    std::erase_if(names, [&](const NameInput& name) {
        return habit(request, name.place) != Habit::finds_by_name;
    });
    const auto is_ours = [&](const NameInput& name) { return request.is_marked(name.place); };
    if (!names.empty() && std::ranges::all_of(names, is_ours)) {
        return true;
    }
    return is_whole(list) && lists_id(caller_.look(list->request).call(), *product, *key);
}

}  // namespace specgate::inline runner
