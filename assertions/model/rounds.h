// What a loop means for the assertions in it, in any language.
#pragma once

#include "assertions/model/recorder.h"

namespace specgate::inline assertions {

// No more numbers of a range than this are spelt out.
constexpr double longest_range = 1'000;

// How many numbers a range has. Absent for any other collection.
Term length_of_range(const Term& collection);

// The numbers of a range whose length is a number.
Terms numbers_in(const Term& range);

struct Loop {
    Term collection;  // Absent for a `while` loop.
    Term rounds;      // Absent unless the loop only counts them.
    bool retries = false;
};

// One round that stands for all those of a loop which is not unrolled.
class AnyRound {
public:
    AnyRound(Loop loop, Recorder& recorder);

    size_t depth() const { return block_.depth(); }

    // After the body: marks its calls as retried, if the loop repeats them until they work.
    void finish();

private:
    Loop loop_;
    Recorder& recorder_;
    Recorder::Block block_;
    SourceLine line_;
    size_t first_call_;
};

}  // namespace specgate::inline assertions
