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

bool is_pair_view(const Term& collection) {
    return is_operation(collection, "entries") || is_operation(collection, "items");
}

Term numbered(size_t index, const Term& element) {
    return make_term({.form = Form::list,
                      .operands = {make_number(static_cast<double>(index)), element},
                      .origin = element->origin});
}

std::optional<Terms> elements_of(const Term& collection) {
    const Term& source = is_pair_view(collection) ? collection->operands[0] : collection;
    if (!is_collection(source)) {
        return std::nullopt;
    }
    Terms elements = source->operands;
    if (is_pair_view(collection) && has_form(source, Form::list)) {
        for (size_t index = 0; index < elements.size(); ++index) {
            elements[index] = numbered(index, elements[index]);
        }
    }
    return elements;
}

// The number of rounds, if the loop only counts them.
Term rounds_of(const Term& collection) {
    const bool is_count =
        is_operation(collection, "entries") && has_form(collection->operands[0], Form::number);
    return is_count ? collection->operands[0] : length_of_range(collection);
}

bool is_retry_loop(const Code& body, const Term& collection) {
    const bool waits = body.mentions("sleep sleepfor delay delayfor waitfortimeout usleep") ||
                       (body.holds(Shape::await) && body.mentions("promise wait"));
    if (!collection) {
        return waits || body.holds(Shape::handler);
    }
    const bool leaves = body.holds(Shape::stop) || body.holds(Shape::give);
    return rounds_of(collection) && leaves &&
           (waits || !body.mentions("error errorf fatal fatalf"));
}

Term any_element_of(const Term& collection) {
    Term index = make_name("index");
    if (is_pair_view(collection)) {
        return make_list({index, fold(op::element, collection->operands)});
    }
    return is_operation(collection, op::range) ? index : fold(op::element, {collection});
}

}  // namespace

Term Interpreter::run_each(const Code& code) {
    run_rounds(evaluate(code[1]), code[2], [&](const Term& element) {
        const Inner round(*this, *scope_);
        declare(code[0], element);
        run_statement(code[2]);
    });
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
    const Inner loop(*this, *scope_);
    evaluate(code[0]);
    const Code& condition = code[1];
    const Term collection = indexes_of(code);
    forget_literals(code[2]);
    run_rounds(collection, code[3], [&](const Term& element) {
        const Inner round(*this, *scope_);
        if (collection) {
            declare(condition[0], element);
        } else if (!condition.is_nothing()) {
            recorder_.guard(evaluate(condition));
        }
        run_statement(code[3]);
    });
    return make_null();
}

// A `while` loop has no collection.
void Interpreter::run_rounds(const Term& collection, const Code& body, const Round& round) {
    const Recorder::Block loop(recorder_);
    const size_t outer_loop = std::exchange(frame_.loop_depth, loop.depth());
    const size_t outer_round = frame_.round_depth;
    const bool had_left = frame_.has_left;
    const Recorder::Place place = recorder_.place;

    const Terms rows = elements_of(collection).value_or(Terms{});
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
    if (number_of(rounds).value_or(1) <= 0) {
        recorder_.guard(make_boolean(false));
    } else if (collection && !rounds && group_ == nullptr) {
        recorder_.guard(is_pair_view(collection) ? collection->operands[0] : collection);
    }
    round(collection ? any_element_of(collection) : make_null());

    any_round.finish();
}

}  // namespace specgate::inline assertions::reading
