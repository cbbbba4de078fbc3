// Turns what an adapter meets on its way through a test into the assertion model.
#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "assertions/model/suite.h"

namespace specgate::inline assertions {

class Recorder {
public:
    // A stretch of code: a bypass that is added within it ends with it.
    class Block {
    public:
        explicit Block(Recorder& recorder);
        ~Block();
        Block(const Block&) = delete;
        Block& operator=(const Block&) = delete;

        size_t depth() const { return depth_; }

    private:
        Recorder& recorder_;
        size_t depth_;
    };

    // Where the adapter is. It keeps this up to date.
    struct Place {
        SourceLine line;
        SourceLine statement;
        std::vector<SourceLine> rows;
        std::string fixture;
        std::vector<Input> inputs;

        // What follows runs for the table's row on that line, if there is such a line.
        void enter_row(const SourceLine& row);
    };

    // `row` tells apart the runs that a table makes of one test.
    explicit Recorder(Test& test, Hash row = 0)
        : test_(test), row_(row), first_(test.assertions.size()) {}

    void assert_that(const Term& condition);
    void fail();           // Asserts that the innermost condition does not lead here.
    void wait(Wait wait);  // Fills in its bound.
    void log(const Terms& values);
    void tag(std::string_view name);
    Term call(const Term& call);                             // Gives the call its serial.
    Term amend(const Term& request, const Term& completed);  // As a builder's next step does.
    void incidentally(const std::function<void()>& run);     // See Assertion::is_incidental.
    void finish();

    void guard(const Term& condition);
    // Until the innermost block ends.
    void bypass(Bypass::Type type, const Term& when) { open(type, when, depth_); }
    void leave(size_t depth);   // Until the block at that depth ends.
    void answer(size_t depth);  // The same, but it counts as no way around what follows.
    void stop(Bypass::Type type, const Term& when);  // Until the test ends.
    void bypass_since(size_t first_assertion, Bypass::Type type, const Term& when);
    // Until the innermost block ends, the code runs only if `caller` calls it back. Its checks are
    // taken to run, but a skip in it is not sure to be reached.
    void enter_callback_of(std::string_view caller);
    void inherit(const std::vector<Bypass>& bypasses);

    // Marks the calls since `first` as repeated until they work.
    void mark_retried(size_t first, const Term& attempts);

    // The test has waited until `condition` held, so a later check of its subject is a retry too.
    void mark_awaited(const Claim& condition, const Term& attempts);
    // To leave a loop, whose one round is the block at `depth`, is to skip the assertions of its
    // later rounds. Those of this round begin at `first_assertion`.
    void bypass_later_rounds(size_t first_assertion, size_t depth);

    // The condition under which the code gets here from the block at `depth`.
    Term path_from(size_t depth) const;
    bool is_reachable() const;
    std::vector<Bypass> bypasses() const;
    const Terms& calls() const { return calls_; }
    std::span<const Term> calls_since(size_t first) const;
    Term last_request() const;
    std::span<Assertion> assertions_since(size_t first);
    size_t assertion_count() const { return test_.assertions.size(); }

    Place place;
    size_t subtest_depth = 0;  // Of the block at whose end stop() ends, if that is not the test.

private:
    struct OpenBypass {
        Bypass bypass;
        Term when;
        size_t depth = 0;
        std::vector<Input> inputs;
        bool is_answer = false;
    };

    void open(Bypass::Type type, const Term& when, size_t depth);
    void record(const Claim& claim);
    bool is_established(const Claim& claim) const;
    const Bypass* find_retry(const Term& subject) const;
    void detect_deadline(const Term& condition);
    void detect_second_attempt(const Term& request);

    Test& test_;
    Hash row_;
    size_t first_;  // The assertions before this one are from other rows.
    size_t depth_ = 0;
    std::vector<OpenBypass> open_;
    std::vector<std::pair<size_t, std::string>> callers_;  // Of open callbacks, with their depths.
    Terms calls_;
    std::map<Hash, Bypass> retried_;
};

// When a retry hides a failure. An absent or unknown number of attempts is the same as any other.
Term retry_condition(const Term& attempts);

}  // namespace specgate::inline assertions
