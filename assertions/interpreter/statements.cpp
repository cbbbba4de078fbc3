// How the interpreter steps through a block, and what it makes of the statements that leave one.
#include <algorithm>

#include "assertions/interpreter/interpreter.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

void note_demands(const Code& code, std::span<const Assertion> made, Program& program) {
    const auto demands = [](const Assertion& one) {
        return one.claim.relation != Relation::always;
    };
    if (std::ranges::any_of(made, demands)) {
        program.demanding.insert(&code);
    }
}

// `w.WriteHeader(401)`, `res.status(404).end()`, `http.Error(w, ...)`, `c.JSON(400, ...)`.
bool writes_response(const Term& term) {
    const auto is_writer = [](const Term& part) {
        return is_name(part) && is_listed(part->text, "w rw writer res response reply c ctx");
    };
    const Call call = call_in(term);
    const bool writes = has_word(call.name(), "write send end redirect encode abort") ||
                        is_listed(call.full_name(), "http.Error http.NotFound") ||
                        (call.verb == "json" && call.argument(0));
    return writes && find_part(term, is_writer);
}

}  // namespace

void Interpreter::move_to(const SourceLine& line) {
    recorder_.place.line = line;
    recorder_.place.inputs.clear();
    if (frame_.is_test) {
        recorder_.place.statement = line;
    }
}

// What follows an exit is read too, so that a finding can tell why it no longer runs.
Term Interpreter::run_block(const Code& code) {
    const Inner inner(*this, code.shape == Shape::block ? parent_of_block() : nullptr);
    // Of a file of production code, only the tests are read.
    const bool is_production = scope_ == scope_->module->scope && scope_->module->is_production &&
                               !scope_->module->is_opaque;
    const auto is_read = [&](auto& one) { return !is_production || one.has_mark("test rstest"); };
    const std::vector<const Code*> statements = pointers_to(code.parts, is_read);
    for (const Code* statement : statements) {
        hoist(*statement);
    }
    Term last = make_null();
    for (const Code* statement : statements) {
        last = run_statement(*statement);
        const bool is_result = language().returns_last_value && statement == &code.parts.back() &&
                               !contains(file().lines(statement->last_line, 0).text, ";");
        if (statement->shape == Shape::call && !is_result) {
            run_floating_call(*statement);
        }
    }
    return last;
}

Term Interpreter::run_statement(const Code& code) {
    if (code.is_nothing() || &code == put_off_ || is_suspended_) {
        return make_null();
    }
    if (code.shape == Shape::block || code.shape == Shape::sequence) {
        return run_block(code);
    }
    move_to(file().line_of(code));
    statement_start_ = recorder_.assertion_count();
    is_pending = false;
    if (code.shape == Shape::function && !code.text.empty()) {
        declare_by_marks(code);
        return make_null();
    }
    if (code.shape != Shape::branch) {
        return evaluate_noting(code);
    }
    const size_t first_assertion = statement_start_;
    Term value = run_if(code, &Interpreter::run_statement);
    note_demands(code, recorder_.assertions_since(first_assertion), program_);
    return value;
}

Term Interpreter::evaluate_noting(const Code& code) {
    const size_t first_assertion = recorder_.assertion_count();
    Term value = evaluate(code);
    note_demands(code, recorder_.assertions_since(first_assertion), program_);
    return value;
}

Term Interpreter::read_alone(const Code& code) {
    const Recorder::Block whole(recorder_);
    const Inner inner(*this, scope_);
    frame_ = {whole.depth(), 0, whole.depth()};
    return run_statement(code);
}

// A promise that nothing waits for fails no test, unless it reports through `done`.
void Interpreter::run_floating_call(const Code& code) {
    if (std::exchange(is_pending, false) && language().has_promises &&
        !has_word(file().lines(code.line, code.last_line).text, "done")) {
        bypass_statement(Bypass::unawaited, make_name("not awaited"));
    }
}

void Interpreter::bypass_statement(Bypass::Type type, const Term& when) {
    recorder_.bypass_since(statement_start_, type, when);
}

Term Interpreter::run_exit(const Code& code) {
    if (code.shape != Shape::give) {
        recorder_.leave(code.shape == Shape::stop && frame_.loop_depth != 0 ? frame_.loop_depth
                                                                            : frame_.round_depth);
        return make_null();
    }
    Term value = evaluate(code[0]);
    if (recorder_.is_reachable()) {
        give_back(value);
        // In Rust, a test fails by returning an error.
        if (is_operation(value, "failure") && frame_.is_test) {
            recorder_.fail();
        }
        // A fake handler that gives another answer in some cases is playing its part.
        const bool answers =
            is_serving_ &&
            (!code[0].is_nothing() ||
             std::ranges::any_of(recorder_.calls_since(branch_start_), writes_response));
        if (answers && !truth_of(recorder_.path_from(frame_.depth))) {
            recorder_.answer(frame_.depth);
        } else {
            recorder_.leave(frame_.depth);
        }
    }
    frame_.has_left = true;
    return value;
}

// Any error fails a test, but a stub that raises one is playing its part.
Term Interpreter::run_raise(const Code& code) {
    const std::string& type = code[0][0].text;
    const bool is_new = code[0].shape == Shape::call && code[0][0].shape == Shape::name;
    const bool is_conditional = !truth_of(recorder_.path_from(frame_.depth - 1)).has_value();
    if (is_new && has_word(type, "skip skipped aborted ignore inconclusive assumption")) {
        recorder_.stop(Bypass::skip, make_boolean(true));
    } else if (is_new && (has_word(type, "assertion") || (callback_age_ == 0 && is_conditional))) {
        recorder_.fail();
    } else {
        rethrown_ = is_new || is_conditional ? rethrown_ : evaluate(code[0]);
        recorder_.incidentally([&] { recorder_.fail(); });
    }
    frame_.has_left = true;
    return make_null();
}

}  // namespace specgate::inline assertions::reading
