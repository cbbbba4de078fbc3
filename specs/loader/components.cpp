#include "specs/loader/components.h"

namespace specgate::inline specs {
namespace {

// A parameter, a header, a request body or a response.
void read_message_part(Loading& loading, Node written) {
    const Node node = loading.documents.follow(written);
    loading.schemas.compile(node["schema"]);
    for (const auto& content : node["content"].members()) {
        loading.schemas.compile(content.second["schema"]);
    }
}

void read_schema(Loading& loading, Node node) {
    loading.schemas.compile(node);
}

void read_each(Loading& loading, Node section, void (*read)(Loading&, Node)) {
    for (const auto& member : loading.members_of(section)) {
        loading.attempt([&] { read(loading, member.second); });
    }
}

}  // namespace

void read_unused_definitions(Loading& loading) {
    const bool is_swagger = static_cast<bool>(loading.root["swagger"]);
    const Node home = is_swagger ? loading.root : loading.root["components"];
    read_each(loading, home[is_swagger ? "definitions" : "schemas"], read_schema);
    for (const char* section : {"parameters", "headers", "requestBodies", "responses"}) {
        read_each(loading, home[section], read_message_part);
    }
    if (!loading.root["info"]["title"] || !loading.root["info"]["version"]) {
        loading.documents.remarks().add(Severity::notice, loading.root.position(),
                                        "the spec needs `info`, with a `title` and a `version`");
    }
}

}  // namespace specgate::inline specs
