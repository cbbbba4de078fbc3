// The formats that a command's result can take.
#pragma once

#include <string>
#include <vector>

#include "cli/formats/command.h"
#include "cli/formats/evidence.h"
#include "cli/reports/report.h"

namespace specgate::inline cli::reports {

// A command's result, in each of its shapes.
struct Subject {
    const Report& report;
    const std::string& json;
    Evidence evidence;
};

// Throws an Error that lists the names.
Format format_named(const std::string& name);

std::vector<std::string> format_names();

// "text, json, markdown, ..."
std::string list_formats();

std::string render(const Subject& subject, Format format);

std::string render_junit(const Subject& subject);
std::string render_sarif(const Subject& subject);
std::string render_code_quality(const Subject& subject);
std::string render_html(const Subject& subject);

// GitHub's workflow commands, which mark lines of a pull request.
std::string render_annotations(const Subject& subject);

}  // namespace specgate::inline cli::reports
