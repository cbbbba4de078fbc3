#include "contracts/messages/read_examples.h"

#include "contracts/http/read_parameters.h"
#include "contracts/messages/read_body.h"
#include "specs/documents/json_text.h"
#include "specs/model/media_types.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// Returns whether anything was erased.
bool erase_withheld(ReadExample& example) {
    bool has_erased = false;
    for (const Mismatch& mismatch : example.mismatches) {
        const bool is_withheld = mismatch.keyword == "readOnly" || mismatch.keyword == "writeOnly";
        if (is_withheld && find_at(example.value, mismatch.pointer) != nullptr) {
            const Json::json_pointer pointer(mismatch.pointer);
            example.value[pointer.parent_pointer()].erase(pointer.back());
            has_erased = true;
        }
    }
    return has_erased;
}

}  // namespace

ReadExample read_example(Json value, const Schema* schema, Direction direction) {
    ReadExample example{std::move(value)};
    if (schema != nullptr) {
        do {
            example.mismatches = evaluate(*schema, example.value, {direction});
        } while (erase_withheld(example));
    }
    return example;
}

ReadExample read_example(const Json& written, const Content& content, Direction direction) {
    if (is_written_out(written, content)) {
        return {written, check_written_out(plain_text(written), content, direction)};
    }
    ReadExample example = read_example(written, content.schema, direction);
    const bool is_in_doubt = !example.mismatches.empty() || content.schema == nullptr;
    if (!written.is_string() || !is_in_doubt) {
        return example;
    }
    const std::string& type = content.media_type;
    const std::optional<Json> read =
        decode_body(content, contains(type, "*") ? "application/json" : type, plain_text(written),
                    direction)
            .value;
    // Under JSON, "5" is a string however the schema sees it.
    const bool is_other = read && (read->is_structured() || !is_json(type));
    return is_other ? read_example(*read, content.schema, direction) : example;
}

ReadExample read_example(const Json& written, const Parameter& parameter, Direction direction) {
    ReadExample example = read_example(written, parameter.schema, direction);
    if (example.mismatches.empty() || written.is_structured() || written.is_null()) {
        return example;
    }
    // It travels as text, so `example: 7` is as good as `example: "7"`.
    return read_example(
        decode_text_value(plain_text(written), *parameter.schema, parameter.encoding),
        parameter.schema, direction);
}

bool is_written_out(const Json& value, const Content& content) {
    const std::string& type = content.media_type;
    if (!value.is_string() || contains(type, "*") || (is_json(type) && !content.is_sequence)) {
        return false;
    }
    const bool is_document = is_xml(type) || is_yaml(type) || is_sequence(content, type) ||
                             essence_of(type) == "text/csv";
    return (is_document && describes_structure(content.schema)) ||
           !decode_body(content, type, plain_text(value), Direction::request).value;
}

std::vector<Mismatch> check_written_out(const std::string& text, const Content& content,
                                        Direction direction) {
    if (!describes_structure(content.schema)) {
        return {};
    }
    // The text is UTF-8 here, whichever charset it will travel in.
    const std::string type = essence_of(content.media_type) + "; charset=utf-8";
    const DecodedBody decoded = decode_body(content, type, text, direction);
    if (decoded.is_malformed && !type.starts_with("multipart/")) {
        return {{"syntax", "", "", describe_malformed(decoded, type), content.position}};
    }
    return find_mismatches(content, decoded, direction);
}

}  // namespace specgate::inline contracts
