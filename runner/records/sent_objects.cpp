#include "runner/records/sent_objects.h"

namespace specgate::inline runner {

void add_sightings(SentObjects& known, const SentObjects& more) {
    for (auto& [place, object] : known) {
        const auto found = more.find(place);
        if (found == more.end()) {
            continue;
        }
        const SentObject& other = found->second;
        std::erase_if(object.always,
                      [&](const std::string& name) { return !other.always.contains(name); });
        std::erase_if(object.never,
                      [&](const auto& property) { return !other.never.contains(property.first); });
    }
}

}  // namespace specgate::inline runner
