// The statements with which test code puts a mock or a stub in the place of other code.
#pragma once

#include <string>
#include <vector>

#include "assertions/model/suite.h"
#include "loosening/shortcuts/source_texts.h"

namespace specgate::inline loosening {

struct StandIn {
    const SourceText* file = nullptr;
    int line = 0;

    // The names that lead to what it replaces: tax and vat for `patch("tax.vat")`. For a whole
    // module, the names that the statement holds.
    std::vector<std::string> target;

    std::string module;         // Its stem, if a whole module is replaced.
    bool keeps_others = false;  // Of that module, all but the names of `target` stay real.
};

// A spy that calls the real code is none.
std::vector<StandIn> stand_ins_in(const SourceText& file);

// Whether it stands outside any test, group or helper, and so is in force for the whole file.
bool is_file_wide(const StandIn& stand_in);

// Whether it is in force while the test runs. `source` holds the test. A stand-in in another file
// is taken to be loaded with it.
bool reaches(const StandIn& stand_in, const Test& test, const SourceText& source);

}  // namespace specgate::inline loosening
