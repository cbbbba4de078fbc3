// The latest requests that the mock has received, and the earlier ones that broke the spec.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "contracts/checks/check_request.h"

namespace specgate::mocks {

struct Received {
    HttpRequest request;
    std::string operation;  // Empty if none fits.
    int status = 0;         // 0 where the connection was dropped on demand.
    std::vector<Flaw> violations;
};

class Journal {
public:
    void add(Received entry);
    void clear();

    // As schemas/mock-requests.schema.json describes it.
    Json to_json() const;

private:
    void retire(Received entry);

    mutable std::mutex mutex_;
    std::deque<Received> latest_;
    std::deque<Received> kept_;  // Older ones, each with a violation.
    std::set<std::uint64_t> kept_kinds_;
    size_t invalid_ = 0;  // Listed or not.
    size_t forgotten_ = 0;
};

Json flaws_to_json(const std::vector<Flaw>& violations);

}  // namespace specgate::mocks
