// Reads the answers of a run for the optional properties that they have.
#pragma once

#include <mutex>
#include <string>

#include "contracts/http/http.h"
#include "runner/records/sent_objects.h"
#include "specs/model/api.h"

namespace specgate::inline runner {

class ObjectTally {
public:
    // Any thread may call it. Only a success with a documented JSON body counts.
    void add(const Operation& operation, const std::string& case_name,
             const HttpResponse& response);

    // All that has been added since the last call.
    SentObjects take();

private:
    std::mutex mutex_;
    SentObjects objects_;
};

}  // namespace specgate::inline runner
