#include "gate/runs/former_names.h"

#include <algorithm>
#include <cctype>

namespace specgate::inline gate {
namespace {

bool is_part_of_name(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || letter == '-' || byte >= 0x80;
}

bool has_word_at(const std::string& text, size_t at, const std::string& word) {
    const size_t end = at + word.size();
    return !word.empty() && text.compare(at, word.size(), word) == 0 &&
           (at == 0 || !is_part_of_name(text[at - 1])) &&
           (end == text.size() || !is_part_of_name(text[end]));
}

// All at once, since two names may have been swapped.
std::string with_former_words(const std::string& text, const std::vector<Rename>& renames) {
    std::string former;
    for (size_t at = 0; at < text.size();) {
        const auto rename = std::ranges::find_if(
            renames, [&](const Rename& known) { return has_word_at(text, at, known.after); });
        former += rename == renames.end() ? text.substr(at, 1) : rename->before;
        at += rename == renames.end() ? 1 : rename->after.size();
    }
    return former;
}

std::vector<Rename> renames_in(const std::string& operation, const SpecDiff& diff) {
    std::vector<Rename> renames;
    const auto [first, last] = diff.renames.equal_range(operation);
    std::for_each(first, last, [&](const auto& entry) { renames.push_back(entry.second); });
    return renames;
}

// The case of a link names the operation that has it: "link owner of GET /pets/{id}".
void add_link_renames(const std::string& case_name, const SpecDiff& diff,
                      std::vector<Rename>& renames) {
    constexpr std::string_view marker = " of ";
    const size_t at = case_name.rfind(marker);
    if (!case_name.starts_with("link ") || at == std::string::npos) {
        return;
    }
    const std::string source = case_name.substr(at + marker.size());
    if (const auto earlier = diff.earlier_operations.find(source);
        earlier != diff.earlier_operations.end()) {
        renames = {{name_of(*earlier->second), source}};
        std::ranges::copy(renames_in(source, diff), std::back_inserter(renames));
    }
}

void give_former_ids(const Operation& earlier, const SpecDiff& diff, Result& result) {
    std::vector<Rename> renames = renames_in(result.operation, diff);
    for (Violation& violation : result.violations) {
        ViolationId former = violation.id;
        former.place = with_former_words(former.place, renames);
        violation.former_id = former == violation.id ? std::nullopt : std::optional(former);
    }
    add_link_renames(result.case_name, diff, renames);
    const std::string former =
        name_of(earlier) + " :: " + with_former_words(result.case_name, renames);
    result.former_id = former == result.id ? "" : former;
}

}  // namespace

RunRecord with_former_ids(RunRecord head, const SpecDiff& diff) {
    for (Result& result : head.results) {
        const auto earlier = diff.earlier_operations.find(result.operation);
        if (earlier != diff.earlier_operations.end() && !result.case_name.empty()) {
            give_former_ids(*earlier->second, diff, result);
        }
    }
    return head;
}

}  // namespace specgate::inline gate
