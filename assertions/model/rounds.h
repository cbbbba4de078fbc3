// What a loop means for the assertions in it, in any language.
#pragma once

#include <optional>

#include "assertions/model/recorder.h"

namespace specgate::inline assertions {

// No more numbers of a range than this are spelt out.
constexpr double longest_range = 1'000;

// How many numbers a range has. Absent for any other collection.
Term length_of_range(const Term& collection);

// The numbers of a range whose length is a number.
Terms numbers_in(const Term& range);

// What a loop over a collection gets in turn, if that is known.
std::optional<Terms> elements_of(const Term& collection);

// What stands for every element of a collection whose elements are not known.
Term any_element_of(const Term& collection);

// Whether a collection hands out pairs of a key and a value, as `entries(rows)` does.
bool is_pair_view(const Term& collection);

// An empty list that stands outside any test. Nothing is taken to fill it, as may happen to others.
Term empty_table();
bool is_empty_table(const Term& term);

// The keys (0) or the values (1) of a map, as a list. Anything else stays as it is.
Term column_of(const Term& map, double column);

// The elements of a list, or else the term alone. None for an absent term.
Terms one_or_many(const Term& term);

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

    // After the body: marks its calls as retried, if the loop repeats them until they work,
    // and its assertions as bypassed, if it may be left before its last round.
    void finish();

private:
    Loop loop_;
    Recorder& recorder_;
    Recorder::Block block_;
    SourceLine line_;
    size_t first_call_;
    size_t first_assertion_;
};

}  // namespace specgate::inline assertions
