// How the interpreter unrolls a loop over known rows, and recognises one that retries.
#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/iteration.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

bool can_leave(const Node& loop) {
    return loop["body"].holds("break_statement") || loop["body"].holds("return_statement");
}

bool waits_or_catches(const Node& loop) {
    return contains(loop["body"].text, "sleep(") || loop["body"].holds("except_clause");
}

// The number of rounds, if the loop only counts them or steps through delays.
Term rounds_of(const Term& collection) {
    if (Term length = length_of_range(collection)) {
        return length;
    }
    const auto is_number = [](const Term& term) { return has_form(term, Form::number); };
    const bool are_delays =
        has_form(collection, Form::list) && std::ranges::all_of(collection->operands, is_number);
    return are_delays ? make_number(static_cast<double>(collection->operands.size())) : nullptr;
}

bool is_retry_loop(const Node& loop, const Term& collection) {
    if (!collection) {
        return waits_or_catches(loop);
    }
    const std::string source = call_in(collection).name();
    const bool counts = rounds_of(collection) || source == "count" || source == "range";
    return (counts && can_leave(loop)) || has_word(source, {"retrying", "retry", "attempts"});
}

}  // namespace

Interpreter::Flow Interpreter::run_loop(const Node& statement) {
    const Recorder::Block loop(recorder_);
    const size_t outer_loop = std::exchange(frame_->loop_depth, loop.depth());
    const size_t outer_round = frame_->round_depth;

    const Term collection =
        statement.kind == "for_statement" ? evaluate(statement["right"]) : nullptr;
    const std::optional<Terms> rows = elements_of(collection);
    if (rows && !rows->empty() && !is_retry_loop(statement, collection)) {
        run_rows(statement, *rows);
    } else {
        run_any_round(statement, collection);
    }

    frame_->loop_depth = outer_loop;
    frame_->round_depth = outer_round;
    run_block(statement["alternative"]["body"]);
    const bool is_endless =
        statement["condition"].text == "True" && !statement.holds("break_statement");
    return is_endless ? Flow::exits : Flow::continues;
}

void Interpreter::run_rows(const Node& statement, const Terms& rows) {
    const Recorder::Place place = recorder_.place;
    for (const Term& row : rows) {
        if (steps_ > most_steps && row != rows.front()) {
            has_reached_limit_ = true;
            break;
        }
        const Recorder::Block round(recorder_);
        frame_->round_depth = round.depth();
        recorder_.place = place;
        recorder_.place.enter_row(row->origin);
        assign(statement["left"], row);
        run_block(statement["body"]);
    }
    recorder_.place.rows = place.rows;
}

// One round that stands for all of them. A `while` loop has no collection.
void Interpreter::run_any_round(const Node& statement, const Term& collection) {
    // A callback's loop serves requests rather than repeating them.
    const bool retries = callback_depth_ == 0 && is_retry_loop(statement, collection);
    AnyRound round({collection, rounds_of(collection), retries}, recorder_);
    frame_->round_depth = round.depth();
    // A counter or a flag has another value in each round.
    forget_literals(statement["body"]);
    const size_t outer_round = std::exchange(frame_->any_round_depth, round.depth());
    if (!collection) {
        recorder_.guard(evaluate(statement["condition"]));
    } else {
        bind_any_element(statement, collection);
    }
    run_block(statement["body"]);
    frame_->any_round_depth = outer_round;

    round.finish();
}

void Interpreter::bind_any_element(const Node& loop, const Term& collection) {
    const Node& body = loop["body"];
    const bool stops_at_first = body.at(body.children.size() - 1).kind == "break_statement";
    const Term visited =
        stops_at_first && !rounds_of(collection) ? fold(op::slice, {collection}) : collection;
    const Term element = element_of(visited);
    // An empty local list may have been filled by the code under test.
    const bool is_local = scope().names.contains(loop["right"].text);
    if (number_of(rounds_of(collection)).value_or(1) <= 0 && !(is_local && collection->literal)) {
        recorder_.guard(make_boolean(false));
    } else if (is_operation(element, op::element)) {
        recorder_.guard(visited);
    }
    assign(loop["left"], element);
}

void Interpreter::forget_literals(const Node& node) {
    if (node.kind == "assignment" || node.kind == "augmented_assignment") {
        const auto found = scope().names.find(node["left"].text);
        if (found != scope().names.end() && found->second.value->literal) {
            found->second.value = fold(op::changed, {found->second.value});
        }
    }
    for (const Node& child : node.children) {
        forget_literals(child);
    }
}

}  // namespace specgate::inline assertions::reading::python
