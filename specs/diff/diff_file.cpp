#include "specs/diff/diff_file.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"

namespace specgate::inline specs {
namespace {

constexpr int diff_format = 1;

Json position_to_json(const Position& position) {
    return position.file.empty() ? Json() : Json{{"file", position.file}, {"line", position.line}};
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json evidence_to_json(const Witness& witness) {
    return {{"accepted_by", witness.is_accepted_by_new ? "new" : "old"},
            {"pointer", witness.pointer},
            {"refusal", witness.refusal}};
}

}  // namespace

Json change_to_json(const SpecChange& change) {
    Json json{{"rule", change.rule},
              {"operation", text_or_null(change.operation)},
              {"message", change.message},
              {"breaking", change.breaking},
              {"loosens_tests", change.loosens_tests},
              {"witness", change.witness ? Json::parse(change.witness->json) : Json()},
              {"evidence", change.witness ? evidence_to_json(*change.witness) : Json()},
              {"relation", text_or_null(change.relation)},
              {"component", text_or_null(change.component)},
              {"old", position_to_json(change.old_position)},
              {"new", position_to_json(change.new_position)}};
    if (const Position& position = position_of(change); !position.file.empty()) {
        json.update(position_to_json(position));
    }
    return json;
}

std::string diff_to_json(const SpecDiff& diff) {
    Json json{{"format", diff_format}, {"prose_changes", diff.prose_changes}};
    Json& changes = json["changes"] = Json::array();
    std::ranges::transform(diff.changes, std::back_inserter(changes), change_to_json);
    return pretty_json(json);
}

}  // namespace specgate::inline specs
