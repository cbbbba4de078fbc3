// The keys of an `apis` entry that say how its service is started, reached and tested.
#pragma once

#include "runner/api_tester.h"
#include "specs/documents/document.h"

namespace specgate {

// The entry has been checked against the config's schema.
Target read_target(Node entry);

// The config gives certificates from `root`.
void locate_certificates(Target& target, const std::filesystem::path& root);

}  // namespace specgate
