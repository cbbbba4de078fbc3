#include "loosening/production/renames.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>

#include "assertions/model/lists.h"

namespace specgate::inline loosening {
namespace {

// A longer line is data or minified code, and would take time by the square of its length.
constexpr size_t most_words = 60;

using Spellings = std::unordered_set<std::string_view>;

Spellings spellings_in(const std::deque<FileEdit>& edits, FileVersion FileEdit::*side) {
    Spellings spellings;
    for (const FileEdit& edit : edits) {
        for (const CodeLine& line : (edit.*side).lines) {
            for (const CodeWord& word : line.words) {
                spellings.insert(word.text);
            }
        }
    }
    return spellings;
}

// A place where a name stands that only one side has.
struct Site {
    const CodeWord* name = nullptr;
    Hash context = 0;                // The line's other words.
    std::span<const CodeLine> body;  // Empty unless the line defines the name.
};

// Names that only one side has are left out, so that several can be renamed at once.
Hash context_of(const CodeLine& line, const Spellings& other_side) {
    Hash digest = 0;
    for (const CodeWord& word : line.words) {
        digest = combine(digest, other_side.contains(word.text) ? word.id : 0);
    }
    return digest;
}

std::vector<Site> find_sites(const std::deque<FileEdit>& edits, FileVersion FileEdit::*side,
                             const Spellings& other_side) {
    std::vector<Site> sites;
    for (const FileEdit& edit : edits) {
        const FileVersion& version = edit.*side;
        for (const size_t index : version.own_lines) {
            const CodeLine& line = version.lines[index];
            const Hash context = context_of(line, other_side);
            const CodeWord* defined = name_defined_by(line);
            for (const CodeWord& word : line.words) {
                if (other_side.contains(word.text) || line.words.size() > most_words) {
                    continue;
                }
                sites.push_back({&word, combine(context, &word - line.words.data()), {}});
                if (&word == defined) {
                    sites.back().body = block_at(version.lines, index).subspan(1);
                }
            }
        }
    }
    return sites;
}

bool has_most_votes(const std::map<Hash, size_t>& votes, size_t voters) {
    return std::ranges::any_of(votes, [&](const auto& one) { return 2 * one.second > voters; });
}

// For each key, a new name that it goes with.
using NewNames = std::unordered_map<Hash, Hash>;

bool has_moved_body(const Site& site, const NewNames& by_body_line) {
    std::map<Hash, size_t> votes;
    for (const CodeLine& line : site.body) {
        if (const Hash* name = find_value(by_body_line, line.digest)) {
            ++votes[*name];
        }
    }
    return has_most_votes(votes, site.body.size());
}

}  // namespace

NameIds find_renamed_names(const std::deque<FileEdit>& edits) {
    NewNames by_context;
    NewNames by_body_line;
    const Spellings at_base = spellings_in(edits, &FileEdit::before);
    for (const Site& site : find_sites(edits, &FileEdit::after, at_base)) {
        by_context.emplace(site.context, site.name->id);
        for (const CodeLine& line : site.body) {
            by_body_line.emplace(line.digest, site.name->id);
        }
    }
    NameIds renamed;
    std::map<Hash, size_t> site_counts;
    std::map<Hash, std::map<Hash, size_t>> votes;
    const Spellings at_head = spellings_in(edits, &FileEdit::after);
    for (const Site& site : find_sites(edits, &FileEdit::before, at_head)) {
        ++site_counts[site.name->id];
        if (const Hash* name = find_value(by_context, site.context)) {
            ++votes[site.name->id][*name];
        }
        if (has_moved_body(site, by_body_line)) {
            renamed.insert(site.name->id);
        }
    }
    for (const auto& [name, count] : site_counts) {
        if (has_most_votes(votes[name], count)) {
            renamed.insert(name);
        }
    }
    return renamed;
}

}  // namespace specgate::inline loosening
