// Values as the body of a request.
#pragma once

#include <optional>
#include <string>

#include "contracts/http/inputs.h"
#include "specs/model/api.h"

namespace specgate::inline contracts {

struct EncodedBody {
    std::string media_type;
    std::string bytes;
};

// A request needs a type where the spec gives a range.
std::string concrete_type(const Content& content);

// JSON, forms, multipart and plain values. Nothing for a structured value in any other type.
std::optional<EncodedBody> encode_body(const Content& content, const Json& value);

// The "a=1&b=2" of an object.
std::string encode_form(const Json& object, const std::map<std::string, Encoding>& encodings);

// "application/json, text/csv"
std::string media_types_of(const std::vector<Content>& contents);

// What follows "the body" in a sentence, where none of the contents admits its Content-Type.
std::string describe_wrong_type(const std::string& media_type,
                                const std::vector<Content>& contents);

// Lower is better: the media types in which a value can be written exactly come first.
int preference_of(const Content& content);

// A form without fields travels as no bytes or no parts, which a service may take for no body.
bool is_empty_form(const Inputs& inputs);

}  // namespace specgate::inline contracts
