#include "assertions/model/rounds.h"

#include <algorithm>
#include <utility>

#include "assertions/model/folding.h"

namespace specgate::inline assertions {

Term length_of_range(const Term& collection) {
    if (!is_operation(collection, op::range)) {
        return nullptr;
    }
    return fold("-", {collection->operands[1], collection->operands[0]});
}

Terms numbers_in(const Term& range) {
    const double count = std::min(length_of_range(range)->number, longest_range);
    Terms numbers;
    for (int index = 0; index < count; ++index) {
        numbers.push_back(fold("+", {range->operands[0], make_number(index)}));
    }
    return numbers;
}

AnyRound::AnyRound(Loop loop, Recorder& recorder)
    : loop_(std::move(loop)),
      recorder_(recorder),
      block_(recorder),
      line_(recorder.place.line),
      first_call_(recorder.calls().size()) {
    if (loop_.retries) {
        recorder_.bypass(Bypass::retry, retry_condition(loop_.rounds));
    }
}

void AnyRound::finish() {
    const bool polls =
        !loop_.collection && std::ranges::any_of(recorder_.calls_since(first_call_), is_request);
    if (loop_.retries || polls) {
        recorder_.place.line = line_;
        recorder_.mark_retried(first_call_, loop_.rounds);
    }
}

}  // namespace specgate::inline assertions
