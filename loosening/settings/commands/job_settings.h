// The keys of a CI job or step that decide whether it runs, and whether its failure counts.
#pragma once

#include <string>

#include "loosening/settings/rules/setting.h"
#include "specs/documents/document.h"

namespace specgate::inline loosening {

void add_job_setting(const std::string& key, Node value, Settings& settings);

// From a GitHub workflow's `on`.
Settings settings_of_triggers(Node workflow);

// All keys and values below the node, with spaces between them.
std::string flat_text_of(Node node);

}  // namespace specgate::inline loosening
