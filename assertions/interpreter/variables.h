// Writes to variables that can be taken back: after one side of a branch, and after each test.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "assertions/interpreter/program.h"

namespace specgate::inline assertions::reading {

class Journal {
public:
    using Writes = std::map<std::pair<Scope*, std::string>, Binding>;

    struct Bookmark {
        size_t entries = 0;
        size_t scopes = 0;
    };

    explicit Journal(const Program& program) : program_(program) {}

    void write(Scope& scope, std::string_view name, Binding binding);
    Bookmark bookmark() const { return {entries_.size(), program_.scope_count()}; }

    // Restores the scopes that were there at the bookmark, and gives what was written to them.
    Writes rewind(const Bookmark& bookmark);

    // Writes what a variable holds after a branch, whichever side was taken.
    void merge(const Term& condition, const Writes& taken, const Writes& other);

private:
    struct Entry {
        Scope* scope;
        std::string name;
        Binding before;  // Without a value if the name was new.
    };

    const Program& program_;
    std::vector<Entry> entries_;
};

}  // namespace specgate::inline assertions::reading
