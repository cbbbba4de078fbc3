#include "contracts/resources/verbs.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

struct VerbRow {
    Verb verb;
    std::string_view words;  // Each between spaces.
};

constexpr std::string_view deletions = " delete remove destroy purge erase wipe truncate ";

constexpr std::string_view settings =
    " settings preferences config configuration profile password me ";

constexpr auto verb_rows = std::to_array<VerbRow>({
    {Verb::reading,
     " search query find list get fetch read lookup count filter preview calculate compute"
     " estimate quote render export download convert translate evaluate predict suggest compare"
     " analyze analyse parse "},
    {Verb::checking, " validate verify check test login signin authenticate token exists "},
    {Verb::adding,
     " create add new register signup insert upload place submit send checkout buy purchase "
     "subscribe "},
    {Verb::changing,
     " update edit modify change set put patch replace rename move save upsert overwrite import"
     " sync restore rollback revert reset rotate regenerate archive unarchive cancel close reopen"
     " enable disable activate deactivate toggle lock unlock ban unban block unblock suspend"
     " approve reject promote demote assign unassign mark publish unpublish expire invalidate"
     " anonymize unsubscribe logout signout stop restart shutdown reboot kill terminate seed"
     " migrate freeze unfreeze pause unpause seal unseal drain maintenance "},
    {Verb::changing, settings},
    {Verb::removing, deletions},
    {Verb::removing, " del drop clear flush prune clean cleanup empty trash discard revoke merge "},
});

bool holds_word(std::string_view words, const std::string& word) {
    return contains(words, " " + word + " ");
}

std::unordered_map<std::string, Verb> verbs_by_word() {
    std::unordered_map<std::string, Verb> verbs;
    for (const VerbRow& row : verb_rows) {
        for (const std::string& word : split_words(row.words)) {
            verbs.emplace(word, row.verb);
        }
    }
    return verbs;
}

Verb verb_of_word(const std::string& word) {
    static const auto verbs = verbs_by_word();
    const auto found = verbs.find(word);
    return found == verbs.end() ? Verb::none : found->second;
}

}  // namespace

Verb verb_in(std::string_view name) {
    Verb verb = Verb::none;
    for (const std::string& word : split_words(name)) {
        verb = std::max(verb, verb_of_word(word));
    }
    return verb;
}

std::string without_verbs(std::string_view name) {
    std::vector<std::string> words = split_words(name);
    std::erase_if(words, [](const std::string& word) {
        return verb_of_word(word) != Verb::none || word == "bulk" || word == "batch";
    });
    return join(words, "_");
}

bool names_a_setting(std::string_view name) {
    return holds_word(settings, lowercase(name));
}

bool is_plural(std::string_view name) {
    return name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("us");
}

bool orders_deletion(std::string_view name) {
    const std::vector<std::string> words = split_words(name);
    return !words.empty() && holds_word(deletions, words.front());
}

}  // namespace specgate::inline contracts
