#include "runner/ownership/loans.h"

#include <algorithm>

#include <fmt/format.h>

#include "contracts/resources/identity.h"
#include "contracts/resources/view.h"
#include "runner/ownership/held.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"

namespace specgate::inline runner {
namespace {

constexpr const char* takes_no_body = "it takes no body by which to write the old values back";

// It may choose another setting than the read shows, or carry a value itself.
bool has_own_query(const Caller& caller, const Prepared& write) {
    const FixedValues fixed = caller.suite().fixed_values(*write.operation);
    return std::ranges::any_of(write.inputs.parameters, [&](const auto& entry) {
        return entry.first->location == Location::query &&
               !fixed.holds(write.inputs, {entry.first});
    });
}

}  // namespace

// For an item of a list, the former value is left to the caller.
std::optional<Loans::Loan> Loans::draft(const Prepared& write, const Answer& read,
                                        Shown shown) const {
    const Operation& writer = *write.operation;
    const std::optional<Inputs> usual = caller_.suite().full_inputs(writer);
    if (!usual || usual->content == nullptr) {
        return std::nullopt;
    }
    Loan loan{{writer, *usual}, read.request, shown, {&writer, usual->content}};
    loan.write.follow(write);
    if (const View view(read.call(), usual->body); shown == Shown::whole) {
        loan.former.value = view.find("") != nullptr ? *view.find("") : Json();
        loan.former.shown_as = view.schemas("");
    } else {
        const Json body = parse_json(read.exchange.response.body).value_or(nullptr);
        loan.former.shown_as = schemas_at(success_schema_of(*read.request.operation),
                                          find_list(body).value_or("") + "/0");
    }
    return loan;
}

// Null where it cannot be read.
Json Loans::present_state(const Loan& loan) const {
    const Answer read = caller_.look(loan.read);
    const View view(read.call(), loan.write.inputs.body);
    const std::vector<Json> items = items_in(read.call());
    const Json* state =
        loan.shown == Shown::whole ? view.find("") : find_same_item(items, loan.former.value);
    return state != nullptr && is_success(read.status()) ? *state : Json();
}

bool Loans::write_back(const Loan& loan, const Json& present) const {
    return std::ranges::any_of(undoing_bodies(loan.former, present), [&](const Json& body) {
        Prepared write = loan.write;
        write.set({}, body);
        const Answer answer = caller_.probe(key_, {write.operation, "putting back"}, write);
        // What is only accepted may land after the next write.
        return is_success(answer.status()) && answer.status() != 202 &&
               is_as_before(loan.former, present_state(loan));
    });
}

// Writes the present values, so that a refusal of them comes while it costs nothing.
void Loans::rehearse(const Loan& loan) {
    const auto [entry, is_new] = obstacles_.try_emplace(loan.former.writer);
    if (is_new && !write_back(loan, loan.former.value)) {
        entry->second = "it does not take back the values that a read shows";
    }
}

void Loans::borrow_setting(const Prepared& write, const Answer& read) {
    std::optional<Loan> loan = draft(write, read, Shown::whole);
    std::string obstacle = loan ? obstacle_to_undoing(loan->former, write.inputs) : takes_no_body;
    if (obstacle.empty() && has_own_query(caller_, write)) {
        obstacle = "no read shows what its query does";
    }
    if (obstacle.empty()) {
        loans_.push_back(*loan);
        rehearse(*loan);
        obstacle = obstacles_.at(write.operation);
    }
    if (!obstacle.empty()) {
        throw HeldBack(*write.operation,
                       "what it changes could not be put back, since " + obstacle);
    }
}

std::string Loans::obstacle_to_borrowing(const Prepared& write, const Answer& list,
                                         const Json& item) const {
    if (const auto known = obstacles_.find(write.operation); known != obstacles_.end()) {
        return known->second;
    }
    std::optional<Loan> loan = draft(write, list, Shown::in_list);
    if (!loan) {
        return takes_no_body;
    }
    loan->former.value = item;
    return obstacle_to_undoing(loan->former, write.inputs);
}

bool Loans::borrow_changed_items(const Prepared& write, const Answer& list) {
    std::optional<Loan> loan = draft(write, list, Shown::in_list);
    const std::vector<Json> former_items = items_in(list.call());
    if (!loan || former_items.empty()) {
        return false;
    }
    const size_t count = loans_.size();
    const std::vector<Json> items = items_in(caller_.look(list.request).call());
    for (const Json& item : former_items) {
        loan->former.value = item;
        const Json* present = find_same_item(items, item);
        if (present != nullptr && !is_as_before(loan->former, *present)) {
            loans_.push_back(*loan);
        }
    }
    return loans_.size() > count;
}

Violation Loans::report_loss(const Loan& loan) {
    const Operation& writer = *loan.former.writer;
    obstacles_[&writer] = "putting it back has failed once";
    const std::string message = fmt::format(
        "{} may have changed data that was there before, and the tests could not put it back; "
        "{} showed {}",
        name_of(writer), name_of(*loan.read.operation), compact_json(loan.former.value));
    caller_.session().settings().warn("warning: " + message);
    return {{Rule::not_put_back}, message, writer.position};
}

// The latest first, so that the oldest state is the one that stays.
std::vector<Violation> Loans::put_back() {
    std::vector<Violation> losses;
    for (; !loans_.empty(); loans_.pop_back()) {
        const Json present = present_state(loans_.back());
        if (!is_as_before(loans_.back().former, present) && !write_back(loans_.back(), present)) {
            losses.push_back(report_loss(loans_.back()));
        }
    }
    return losses;
}

Loans::~Loans() {
    for (const Loan& loan : loans_) {
        report_loss(loan);
    }
}

}  // namespace specgate::inline runner
