// Keeps ids unique: tests that share a name are numbered.
#pragma once

#include <string_view>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

// The edition of a suite's record. In the first, one result stood for all tests of exactly its
// name.
constexpr int report_edition = 2;

// `results` are of one source, and sorted by id. Those of one id keep their order: "name",
// "name <#2>" and so on. A skipped test is left out where another of exactly its name is kept, and
// of a generated check that is there twice, the worst result wins.
void settle_namesakes(std::vector<Result>& results);

// `home` is its file and variant, and may be empty.
std::uint64_t digest_of_name(std::string_view exact_name, std::string_view home);

// The id without its source and its number.
std::string_view shared_name(const Result& result);

// Appends one source's record. Where an id is taken, it gets " [SOURCE]".
void add_source(RunRecord part, RunRecord& record);

}  // namespace specgate::inline runner
