// Results go to standard output; progress and errors to standard error.
#pragma once

#include <string>

#include "cli/formats/command.h"
#include "cli/formats/evidence.h"
#include "cli/reports/report.h"

namespace specgate::inline cli {

void print_progress(const std::string& line);

// On a terminal alone. It is gone when the next line is printed. Any thread may call it.
void show_progress_bar(size_t done, size_t total);

void print_warning(const std::string& message);
void print_error(const std::string& message);

// Whether anything will show print_result()'s `json`, which is costly to make for a large result.
bool wants_json(Format format);

// `json` is the same result as `report`, for programs. It also goes wherever --report and
// --publish ask for it.
void print_result(const Report& report, const std::string& json, Format format,
                  reports::Evidence evidence = {});

// Why a run is inconclusive, as errors; unless the result has just said so in the same place.
void print_reasons(const std::vector<std::string>& reasons, Format format);

ExitCode print_verdict(const Verdict& verdict, Format format);

}  // namespace specgate::inline cli
