#include "support/spawn_lists.h"

#include <cstring>

#include "support/leftovers.h"
#include "support/system.h"

namespace specgate {

std::vector<std::string> full_environment(Environment changes) {
    changes[run_mark_variable] = run_mark();
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!changes.contains(std::string(*entry, std::strcspn(*entry, "=")))) {
            entries.emplace_back(*entry);
        }
    }
    for (const auto& [name, value] : changes) {
        if (value) {
            entries.push_back(name + "=" + *value);
        }
    }
    return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (size_t index = 0; index < texts.size(); ++index) {
        pointers[index] = texts[index].data();
    }
    return pointers;
}

}  // namespace specgate
