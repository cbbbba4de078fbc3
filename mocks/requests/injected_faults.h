// Delays and failures on demand, for testing how a client copes.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <random>
#include <string>
#include <vector>

#include "specs/model/api.h"

namespace specgate::mocks {

// What befalls one call.
struct InjectedFault {
    int status = 0;  // 0 for the usual answer.
    bool hangs_up = false;
    std::chrono::milliseconds delay{0};
};

struct FaultRule {
    std::string operation;  // "GET /pets/{}"; empty for every one.
    InjectedFault fault;
    std::chrono::milliseconds jitter{0};  // Up to this much is added to the delay.
    int first_calls = 0;                  // Of each operation; 0 for all.
    int percent = 100;
};

// "[OPERATION=]STATUS[:WHEN]", where STATUS may be "drop", and "[OPERATION=]MS[-MS][:WHEN]". WHEN
// is a number of first calls, a percentage or "always". Each throws an Error that shows the form.
FaultRule read_failure_rule(const std::string& text, const Api& api);
FaultRule read_delay_rule(const std::string& text, const Api& api);

class FaultInjector {
public:
    FaultInjector(std::vector<FaultRule> rules, std::uint64_t seed);

    // Its calls are counted from now. Throws an Error if there are too many rules.
    void add(FaultRule rule);

    // Back to the first rules, with no calls counted.
    void reset();

    // Counts a call. Delays add up; of the failures the first that is due is taken.
    InjectedFault draw(const Operation& operation);

private:
    struct Script {
        FaultRule rule;
        std::map<std::string, int> calls;
    };

    bool is_due(Script& script, const std::string& operation);

    const std::vector<FaultRule> first_rules_;
    const std::uint64_t seed_;
    std::mutex mutex_;
    std::vector<Script> scripts_;
    std::mt19937_64 random_;
};

}  // namespace specgate::mocks
