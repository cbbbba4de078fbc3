// What a written example stands for, and where it contradicts its schema.
#pragma once

#include <vector>

#include <nlohmann/json.hpp>

#include "specs/model/api.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline contracts {

struct ReadExample {
    Json value;  // Without what does not travel in its direction: one example often serves both.
    std::vector<Mismatch> mismatches;
};

ReadExample read_example(Json value, const Schema* schema, Direction direction);

// Text may also be the body or the parameter as it travels.
ReadExample read_example(const Json& written, const Content& content, Direction direction);
ReadExample read_example(const Json& written, const Parameter& parameter, Direction direction);

// Whether the value is text that stands for a whole body, such as XML, and is sent as it is.
bool is_written_out(const Json& value, const Content& content);

// What the content's schema has against such text.
std::vector<Mismatch> check_written_out(const std::string& text, const Content& content,
                                        Direction direction);

}  // namespace specgate::inline contracts
