// How the interpreter unrolls a loop over known rows, and recognises one that retries.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "assertions/interpreter/interpreter.h"
#include "assertions/model/folding.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

// The number of rounds, if the loop only counts them or steps through delays.
Term rounds_of(const Term& collection) {
    const auto is_number = [](const Term& term) { return has_form(term, Form::number); };
    if (has_form(collection, Form::list) && !collection->operands.empty()) {
        return std::ranges::all_of(collection->operands, is_number) ? fold(op::length, {collection})
                                                                    : nullptr;
    }
    const bool is_count = is_operation(collection, "entries") && is_number(collection->operands[0]);
    return is_count ? collection->operands[0] : length_of_range(collection);
}

bool is_retry_loop(const Code& body, const Term& collection) {
    const bool waits_or_catches =
        body.holds(Shape::handler) ||
        body.mentions("sleep sleepfor delay delayfor waitfortimeout usleep") ||
        (body.holds(Shape::await) && body.mentions("promise wait"));
    if (!collection) {
        return waits_or_catches;
    }
    const bool leaves = body.holds(Shape::stop) || body.holds(Shape::give);
    const std::string source = call_in(collection).name();

    const bool counts = rounds_of(collection) || is_listed(source, "count range");
    const bool leaves_on_success =
        !has_form(collection, Form::list) && !body.mentions("error errorf fatal fatalf");
    return (counts && leaves && (waits_or_catches || leaves_on_success)) ||
           (has_form(collection, Form::call) &&
            has_word(source, {"retrying", "retry", "attempts"}));
}

}  // namespace

Term Interpreter::evaluate_collection(const Code& code) {
    if (code.shape == Shape::list && code.parts.empty()) {
        return empty_table();
    }
    const Term collection = evaluate(code);
    return language().loops_over_keys ? column_of(collection, 0) : collection;
}

Term Interpreter::run_each(const Code& code) {
    const auto round = [&](const Term& element) {
        const Inner inner(*this);
        declare(code[0], element);
        run_statement(code[2]);
    };
    run_rounds(evaluate_collection(code[1]), code[2], round, code[3]);
    return make_null();
}

// What `for (i = 0; i < n; i++)` counts through. Absent for any other loop.
Term Interpreter::indexes_of(const Code& loop) {
    const Code& condition = loop[1];
    if (loop[2].is_nothing() || condition[0].shape != Shape::name ||
        !is_listed(condition.text, "< <=")) {
        return nullptr;
    }
    const Term first = evaluate(condition[0]);
    const Term limit = evaluate(condition[1]);
    const Term end = condition.text == "<=" ? fold("+", {limit, make_number(1)}) : limit;
    Term range = fold(op::range, {first, end});
    const Term count = length_of_range(range);
    // To count through a known table is to run for each of its rows.
    if (!has_form(count, Form::number) || !condition[1].mentions("len length size count")) {
        return range;
    }
    return make_list(numbers_in(range));
}

Term Interpreter::run_loop(const Code& code) {
    const Inner loop(*this);
    evaluate(code[0]);
    const Code& condition = code[1];
    const Term collection = indexes_of(code);
    forget_literals(code[2]);
    const auto round = [&](const Term& element) {
        const Inner inner(*this);
        if (collection) {
            declare(condition[0], element);
        } else if (!condition.is_nothing()) {
            recorder_.guard(evaluate(condition));
        }
        run_statement(code[3]);
    };
    run_rounds(collection, code[3], round, code[4]);
    return make_null();
}

// A `while` loop has no collection.
void Interpreter::run_rounds(const Term& collection, const Code& body, const Round& round,
                             const Code& otherwise) {
    const Recorder::Block loop(recorder_);
    const size_t outer_loop = std::exchange(frame_.loop_depth, loop.depth());
    const size_t outer_round = frame_.round_depth;
    const bool had_left = frame_.has_left;
    const Recorder::Place place = recorder_.place;

    const bool are_delays = has_form(collection, Form::list) && is_retry_loop(body, collection);
    const Terms rows = are_delays ? Terms{} : elements_of(collection).value_or(Terms{});
    for (const Term& row : rows) {
        if (steps_ > most_steps && row != rows.front()) {
            has_reached_limit_ = true;
            break;
        }
        const Recorder::Block one_round(recorder_);
        frame_.round_depth = one_round.depth();
        recorder_.place = place;
        recorder_.place.enter_row(row->origin);
        round(row);
    }
    if (rows.empty()) {
        run_any_round(collection, body, round);
    }
    recorder_.place = place;
    frame_.loop_depth = outer_loop;
    frame_.round_depth = outer_round;
    run_statement(otherwise);
    frame_.has_left = had_left;
}

// One round that stands for all of them.
void Interpreter::run_any_round(const Term& collection, const Code& body, const Round& round) {
    const Term rounds = rounds_of(collection);
    // A server's loop serves requests rather than repeating them.
    const bool retries = !is_serving_ && group_ == nullptr && is_retry_loop(body, collection);
    AnyRound any_round({collection, rounds, retries}, recorder_);
    frame_.round_depth = any_round.depth();
    forget_literals(body);
    const Term source = is_pair_view(collection) ? collection->operands[0] : collection;
    if (number_of(rounds).value_or(1) <= 0 || is_empty_table(source)) {
        recorder_.guard(make_boolean(false));
    } else if (collection && !rounds && group_ == nullptr) {
        recorder_.guard(source);
    }

    const Repetition outer =
        std::exchange(repetition_, {any_round.depth(), program_.scope_count()});
    round(collection ? any_element_of(collection) : make_null());
    repetition_ = outer;
    any_round.finish();
}

}  // namespace specgate::inline assertions::reading
