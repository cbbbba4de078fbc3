// Run records as JSON, in the format of schemas/run-record.schema.json.
#pragma once

#include <string>
#include <vector>

#include "runner/records/run_record.h"
#include "support/json.h"

namespace specgate::inline runner {

constexpr int record_format = 1;

// Results are sorted by id.
std::string record_to_json(const RunRecord& record);

// Throws an Error with the file and line. A record without results is marked as inconclusive.
RunRecord read_record(const std::string& path);

// The same for a file's text, as read_text() gives it.
RunRecord parse_record(const std::string& path, std::string_view text);

// The parts that a verdict shares with a record.
Json violations_to_json(const std::vector<Violation>& violations);
void add_position(Json& object, const Position& position);

}  // namespace specgate::inline runner
