#include "assertions/interpreter/test_run.h"

#include <algorithm>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/marks.h"
#include "assertions/model/folding.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t most_groups = 64;

// The outermost first, and each after its bases.
void collect_groups(const Group* group, std::vector<const Group*>& groups) {
    if (group == nullptr || groups.size() > most_groups || std::ranges::count(groups, group) > 0) {
        return;
    }
    collect_groups(group->parent, groups);
    for (const Group* base : group->bases) {
        collect_groups(base, groups);
    }
    groups.push_back(group);
}

}  // namespace

TestRun::TestRun(Program& program, Module& module, const DeclaredTest& declared, Test& test,
                 Hash row)
    : declared_(declared),
      test_(test),
      recorder_(test, row),
      interpreter_(program, module, recorder_) {
    collect_groups(declared.group, groups_);
    interpreter_.enter_group(*declared.group);
}

std::vector<Row> TestRun::find_rows() {
    std::vector<Row> rows;
    for (const Mark& mark : declared_.marks) {
        Call call = call_in(mark.call);
        if (call.name() == "MethodSource" && call.arguments().empty()) {
            call.positional = {make_text(declared_.name)};
        }
        std::ranges::move(rows_given_by(call, mark.line, interpreter_), std::back_inserter(rows));
    }
    return rows.empty() ? std::vector<Row>{{}} : rows;
}

void TestRun::read(const Row& row) {
    recorder_.inherit(declared_.bypasses);
    for (const Group* group : groups_) {
        apply_marks(group->marks);
    }
    apply_marks(declared_.marks);
    run_hooks(&Group::set_ups);
    run_fixtures();
    recorder_.place = {
        .line = test_.line, .statement = test_.line, .rows = declared_.rows, .inputs = inputs_};
    recorder_.place.enter_row(row.origin);
    const size_t first_call = recorder_.calls().size();
    if (declared_.body) {
        values_.insert(values_.begin(), row.arguments.begin(), row.arguments.end());
        interpreter_.run_test(declared_.body, values_);
    } else {
        recorder_.stop(Bypass::skip, make_boolean(true));
    }
    expect_errors(first_call);
    recorder_.finish();
    run_hooks(&Group::tear_downs);
}

void TestRun::apply_marks(const std::vector<Mark>& marks) {
    for (const Mark& mark : marks) {
        recorder_.place = {};
        apply_mark(mark, interpreter_);
    }
}

void TestRun::run_hooks(Terms Group::*hooks) {
    for (const Group* group : groups_) {
        const std::string name = "hooks of " + title_of(group);
        test_.fixtures.insert(name);
        for (const Term& hook : group->*hooks) {
            recorder_.place = {.statement = test_.line, .fixture = name};
            interpreter_.run_test(hook ? hook : make_name("hook"), {});
        }
    }
}

void TestRun::run_fixtures() {
    values_ = declared_.arguments;
    for (const Fixture& fixture : declared_.fixtures) {
        test_.fixtures.insert(fixture.name);
        recorder_.place = {.statement = test_.line, .fixture = fixture.name};
        Terms keywords = values_;
        if (fixture.request) {
            keywords.push_back(make_keyword("request", fixture.request));
        }
        const Term value = interpreter_.run_fixture(fixture.function, keywords);
        values_.insert(values_.begin(), make_keyword(fixture.name, value));
        std::ranges::copy_if(recorder_.place.inputs, std::back_inserter(inputs_),
                             [](const Input& input) { return input.role == Input::constant; });
    }
    for (const SourceLine& row : declared_.rows) {
        inputs_.push_back({Input::argument, row});
    }
}

void TestRun::expect_errors(size_t first_call) {
    const Term source = error_source(first_call, make_null(), recorder_);
    for (const Mark& mark : declared_.marks) {
        const Term condition = error_expected_by(call_in(mark.call), source);
        if (!condition) {
            continue;
        }
        recorder_.place.line = mark.line;
        recorder_.assert_that(condition);
        if (interpreter_.rethrown() && is_operation(condition, op::raises)) {
            recorder_.assert_that(is_instance(interpreter_.rethrown(), condition->operands[1]));
        }
    }
}

std::string title_of(const Group* group) {
    if (group == nullptr) {
        return "";
    }
    std::string title = title_of(group->parent);
    title += title.empty() || group->title.empty() ? "" : " ";
    return title + group->title;
}

}  // namespace specgate::inline assertions::reading
