// Which status an operation answers with.
#pragma once

#include <string>

#include "specs/model/api.h"

namespace specgate::mocks {

// A status that this response, and no other of the operation's, describes. `default` is a success
// where no other response is, and otherwise an error.
int status_of(const Response& response, const Operation& operation);

// The lowest success; failing that, the lowest status. 200 if no response is documented.
int usual_status(const Operation& operation);

// The status of the response that has an example of this name, successes first; 0 if there is none.
int status_of_example(const Operation& operation, const std::string& name);

// "Not Found"
std::string title_of(int status);

}  // namespace specgate::mocks
