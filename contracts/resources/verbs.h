// What the words in a path or an operationId say that an operation does.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline contracts {

// From the most harmless to the least.
enum class Verb {
    none,
    reading,   // "search"
    checking,  // "verify": harmless by itself, but done to a record it may mark that record.
    adding,    // "create"
    changing,  // "archive", or the name of a setting
    removing,  // "delete"
};

// The least harmless among the name's words: removing, for "bulkDelete".
Verb verb_in(std::string_view name);

// The other words: "users" for "bulkDeleteUsers".
std::string without_verbs(std::string_view name);

// "settings", "me": it is there before anyone writes it.
bool names_a_setting(std::string_view name);

bool is_plural(std::string_view name);

// Whether the name is so plainly an order to delete that even a GET may obey it.
bool orders_deletion(std::string_view name);

}  // namespace specgate::inline contracts
