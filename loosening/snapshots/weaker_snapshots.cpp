#include "loosening/snapshots/weaker_snapshots.h"

#include <algorithm>
#include <optional>
#include <set>

#include "assertions/model/lists.h"
#include "loosening/cover/cover.h"
#include "loosening/finding/operations.h"
#include "loosening/finding/surplus.h"
#include "loosening/production/production_diff.h"
#include "loosening/snapshots/expected_data.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t max_quoted_bytes = 200;

using DataLines = std::vector<NumberedLine>;

std::string texts_of(const DataLines& lines) {
    return join(transformed(lines, [](const NumberedLine& line) { return line.text + "\n"; }), "");
}

Loosening data_loosening(const std::string& path, const std::string& title, Kind kind,
                         const DataLines& lost, const DataLines& gained) {
    return {.position = {path, gained.empty() ? lost[0].number : gained[0].number},
            .kind = kind,
            .test = title,
            .before = abbreviate(lost[0].text, max_quoted_bytes),
            .after = gained.empty() ? "" : abbreviate(gained[0].text, max_quoted_bytes),
            .extent = texts_of(lost) + "\n" + texts_of(gained)};
}

std::ptrdiff_t count_shared_last_names(const std::string& path, const std::string& other) {
    const std::vector<std::string> own = split(path, '/');
    const std::vector<std::string> theirs = split(other, '/');
    const auto parting = std::mismatch(own.rbegin(), own.rend(), theirs.rbegin(), theirs.rend());
    return parting.first - own.rbegin();
}

// The last name of each key, such as `total` of `order.total`, that is not inside another of them.
std::vector<std::string> outermost_names_of(const std::vector<std::string>& keys) {
    const std::set<std::string> all(keys.begin(), keys.end());
    std::vector<std::string> names;
    for (const std::string& key : keys) {
        if (!contains(key, ".") || !all.contains(key.substr(0, key.rfind('.')))) {
            names.push_back(key.substr(key.rfind('.') + 1));
        }
    }
    return names;
}

class SnapshotComparison {
public:
    SnapshotComparison(const TreeChange& change, const ApiChanges& apis, LooseningReport& report)
        : change_(change),
          apis_(apis),
          report_(report),
          roles_(change),
          data_(roles_),
          changes_production_(std::ranges::any_of(change.changed, [&](const std::string& path) {
              return is_production_file(path, change.test_files);
          })) {}

    void compare(const std::string& path) {
        const DataRole role = roles_.added.contains(path) ? DataRole::input : data_.role_of(path);
        if (role == DataRole::input) {
            return;
        }
        const ExpectedData before = read_expected_data(path, change_.base.read(path).value_or(""));
        const std::string heir = heir_of(path);
        const ExpectedData after =
            heir.empty() ? ExpectedData()
                         : read_expected_data(heir, change_.head.read(heir).value_or(""));
        for (const auto& [title, value] : before) {
            const auto kept = after.find(title);
            if (kept == after.end()) {
                judge_removal(path, title, value);
            } else if (role == DataRole::cases) {
                compare_rows(heir, value, kept->second);
            } else {
                compare_values(heir, title, value, kept->second);
            }
        }
    }

private:
    // Its path at head. If it moved, that of the new namesake whose folders, then text, fit best.
    std::string heir_of(const std::string& path) {
        if (!roles_.deleted.contains(path)) {
            return path;
        }
        const std::string text = text_in(change_.base, path);
        std::string heir;
        std::pair<std::ptrdiff_t, bool> best_likeness;
        for (const std::string& added : roles_.added) {
            if (file_name_of(added) != file_name_of(path)) {
                continue;
            }
            const std::pair likeness(count_shared_last_names(path, added),
                                     data_.text_of(added) == text);
            if (likeness > best_likeness) {
                heir = added;
                best_likeness = likeness;
            }
        }
        return heir;
    }

    // Whether a deleted snapshot lives on with another extension, or as a folder of its name.
    bool was_converted(const std::string& path) const {
        const std::string stem = split(file_name_of(path), '.')[0];
        const auto takes_over = [&](const std::string& added) {
            return contains(added, stem) && may_be_test_data(added);
        };
        return roles_.deleted.contains(path) && std::ranges::any_of(roles_.added, takes_over);
    }

    // Only if its test is unchanged. An edited or removed test is judged by its own assertions.
    void judge_removal(const std::string& path, const std::string& title,
                       const ExpectedValue& value) {
        const auto is_still_asking = [&](const std::string& test) {
            return std::ranges::count(change_.changed, test) == 0 &&
                   is_titled_in(title, data_.text_of(test));
        };
        if (!value.parts.empty() && !was_converted(path) &&
            std::ranges::any_of(data_.users_of(path), is_still_asking)) {
            report_.loosenings.push_back(
                data_loosening(path, title, Kind::snapshot_weakened, value.parts, {}));
        }
    }

    // Whether `source` has the test of a title such as "orders lists all 1", or of a tail of it.
    static bool is_titled_in(const std::string& title, const std::string& source) {
        std::string_view rest = title;
        rest = rest.substr(0, std::min(rest.rfind(' '), rest.find('[')));
        for (; !rest.empty();
             rest.remove_prefix(std::min(rest.find_first_of(" ."), rest.size() - 1) + 1)) {
            for (const char* opener : {"'", "\"", "`", "def "}) {
                if (contains(source, std::string(opener).append(rest))) {
                    return true;
                }
            }
        }
        return title.empty();
    }

    void compare_rows(const std::string& path, const ExpectedValue& before,
                      const ExpectedValue& after) {
        if (after.rows.size() < before.rows.size()) {
            report_.loosenings.push_back(
                data_loosening(path, "", Kind::table_row_removed,
                               surplus_of(before.rows, after.rows, &NumberedLine::text), {}));
        }
    }

    void compare_values(const std::string& path, const std::string& title,
                        const ExpectedValue& before, const ExpectedValue& after) {
        std::vector<std::string> lost_keys;
        DataLines lost_lines;
        for (const auto& [key, line] : before.keys) {
            if (!after.keys.contains(key)) {
                lost_keys.push_back(key);
                lost_lines.push_back(line);
            }
        }
        const DataLines lost = surplus_of(before.parts, after.parts, &NumberedLine::text);
        if (!lost_keys.empty()) {
            judge_lost_keys(outermost_names_of(lost_keys),
                            data_loosening(path, title, Kind::snapshot_weakened, lost_lines, {}));
        } else if (!lost.empty() && !changes_production_) {
            const DataLines gained = surplus_of(after.parts, before.parts, &NumberedLine::text);
            report_.loosenings.push_back(
                data_loosening(path, title, Kind::snapshot_regenerated, lost, gained));
        }
    }

    // Where there is a spec, only that can let a key go.
    void judge_lost_keys(const std::vector<std::string>& names, Loosening loosening) {
        const std::string& path = loosening.position.file;
        const ApiChanges apis = apis_for(path, apis_);
        if (const Reason reason = apis.empty() ? find_loss_in_code(names) : std::nullopt) {
            report_.changed_expectations.push_back({loosening.position,
                                                    {path, "", loosening.test},
                                                    loosening.before,
                                                    "",
                                                    *reason,
                                                    {}});
            return;
        }
        const auto text_of = [&](const std::string& test) { return data_.text_of(test); };
        const std::string sources = join(transformed(data_.users_of(path), text_of), "");
        loosening.cover = cover_lost_fields(names, sources, apis);
        report_.loosenings.push_back(std::move(loosening));
    }

    // Whether the production code now has each of the names less often.
    Reason find_loss_in_code(const std::vector<std::string>& names) {
        const ProductionDiff& diff = diff_ ? *diff_ : diff_.emplace(change_);
        const Names ids = transformed(names, id_of_name);
        const auto is_rarer = [&](Hash id) { return diff.is_rarer(id); };
        return std::ranges::all_of(ids, is_rarer) ? diff.find_rarer(ids) : std::nullopt;
    }

    const TreeChange& change_;
    const ApiChanges& apis_;
    LooseningReport& report_;
    FileRoles roles_;
    DataRoles data_;
    bool changes_production_;
    std::optional<ProductionDiff> diff_;  // Read when it is first needed.
};

}  // namespace

void add_weaker_snapshots(const TreeChange& change, const ApiChanges& apis,
                          LooseningReport& report) {
    if (std::ranges::none_of(change.changed, may_be_test_data)) {
        return;
    }
    SnapshotComparison comparison(change, apis, report);
    for (const std::string& path : change.changed) {
        if (!matches_any_glob(change.test_files.exclude, path)) {
            comparison.compare(path);
        }
    }
}

}  // namespace specgate::inline loosening
