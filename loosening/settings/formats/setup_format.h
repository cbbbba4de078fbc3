// The files that configure a test runner, by their names.
#pragma once

#include <string>

#include "loosening/settings/formats/entry.h"
#include "specs/schemas/pattern.h"

namespace specgate::inline loosening {

struct SetupFormat {
    Pattern name;
    std::string tools;  // With spaces between them.
    ConfigEntries (*read)(const std::string& path, const std::string& text);
};

// Null for any other file.
const SetupFormat* find_format(const std::string& path);

// For a file that holds a command line's arguments: one entry, without a key.
ConfigEntries argument_entries(const std::string& path, const std::string& text);

}  // namespace specgate::inline loosening
