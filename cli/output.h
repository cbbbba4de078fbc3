// Results go to standard output; progress and errors to standard error.
#pragma once

#include <string>

#include "cli/command.h"
#include "cli/report.h"

namespace specgate {

struct Verdict;

void print_progress(const std::string& line);
// On a terminal alone. It is gone when the next line is printed. Any thread may call it.
void show_progress_bar(size_t done, size_t total);

void print_error(const std::string& message);

// `json` is the same result as `report`, for programs.
void print_result(const Report& report, const std::string& json, Format format);

// Why a run is inconclusive, as errors; unless the result has just said so in the same place.
void print_reasons(const std::vector<std::string>& reasons, Format format);

ExitCode print_verdict(const Verdict& verdict, Format format);

}  // namespace specgate
