// The spec's examples of an input, made ready to send.
#pragma once

#include <vector>

#include "specs/model/api.h"

namespace specgate::inline contracts {

// The input's own examples, or else the first of its schema.
std::vector<Example> examples_of(const Parameter& parameter);
std::vector<Example> examples_of(const Content& content);

bool has_example(const Content& content, const std::string& name);
bool has_example(const Response& response, const std::string& name);

// The responses that have an example of this name, which is a request example's. A name such as
// "default" pairs nothing.
std::vector<const Response*> paired_responses(const Operation& operation, const std::string& name);

// Whether those are all errors.
bool illustrates_error(const Operation& operation, const std::string& name);

// The value to send. Throws an Error if the example contradicts its schema.
Json value_of(const Example& example, const Parameter& parameter);
Json value_of(const Example& example, const Content& content);

}  // namespace specgate::inline contracts
