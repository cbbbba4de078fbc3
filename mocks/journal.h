// The latest requests that the mock has received, without their credentials.
#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "contracts/check_request.h"

namespace specgate::mocks {

struct Received {
    HttpRequest request;
    std::string operation;  // Empty if none fits.
    int status = 0;         // 0 where the connection was dropped on demand.
    std::vector<Flaw> violations;
};

// Short enough to be kept, and with the usual credentials and those of `schemes` left out.
HttpRequest redacted_excerpt(const HttpRequest& request,
                             const std::map<std::string, SecurityScheme>& schemes);

class Journal {
public:
    void add(Received entry);
    void clear();

    // As schemas/mock-requests.schema.json describes it.
    Json to_json() const;

private:
    mutable std::mutex mutex_;
    std::deque<Received> entries_;
    size_t forgotten_ = 0;
};

Json flaws_to_json(const std::vector<Flaw>& violations);

}  // namespace specgate::mocks
