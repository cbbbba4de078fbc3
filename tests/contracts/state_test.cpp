#include <gmock/gmock.h>

#include "contracts/http/names.h"
#include "contracts/resources/read_back.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Api api_of(const std::string& paths) {
    return api_from("openapi: 3.1.0\npaths: {" + paths + "}");
}

// Who makes what GET `path` reads; "(told)" marks one that only tells of an existing resource.
std::string creator_of(const std::string& path, const std::string& others) {
    const Api api = api_of("'" + path + "': {get: {operationId: read}}, " + others);
    const Resources resources(api);
    const ResourceKind& kind = *resources.subject_of(*find_operation(api, "GET " + path));
    return kind.creator == nullptr
               ? "none"
               : name_of(*kind.creator) + (kind.is_creators_own ? "" : " (told)");
}

TEST(Resources, ACreatorIsFoundByPathByNameOrByLink) {
    EXPECT_EQ(creator_of("/a/{x}/b/{y}", "'/a/{id}/b/': {post: {}}"), "POST /a/{id}/b/");
    EXPECT_EQ(creator_of("/policy/{id}", "/policies: {post: {}}"), "POST /policies");
    EXPECT_EQ(creator_of("/notes/{id}", "'/pets/{id}/notes': {post: {responses: {201: {}}}}"),
              "POST /pets/{id}/notes");
    EXPECT_EQ(creator_of("/pets/{id}", "/pets/search: {post: {}}"), "none");
    EXPECT_EQ(creator_of("/pets/{id}",
                         "/adopt: {post: {responses: {201: {links: {a: {operationId: read, "
                         "parameters: {id: $response.body#/id}}}}}}}"),
              "POST /adopt");
}

TEST(Resources, AKeyMayHaveSeveralSegmentsButAViewIsNoPartOfIt) {
    const Api api = api_of(
        "'/albums/{owner}/{album}': {get: {}}, '/songs/{id}/{format}': {get: {}}, /songs: {post: "
        "{}}");
    const Resources resources(api);
    const auto qualifiers_of = [&](const std::string& operation) {
        return resources.subject_of(*find_operation(api, operation))->qualifiers;
    };
    EXPECT_THAT(qualifiers_of("GET /albums/{owner}/{album}"), ElementsAre("owner"));
    EXPECT_THAT(qualifiers_of("GET /songs/{id}/{format}"), IsEmpty());
}

TEST(Resources, ALinkToAnOwnerDoesNotMakeTheOwnerOurs) {
    EXPECT_EQ(creator_of("/users/{id}",
                         "/orders: {post: {responses: {201: {links: {a: {operationId: read, "
                         "parameters: {id: $response.body#/owner/id}}}}}}}"),
              "POST /orders (told)");
}

TEST(Resources, BothNumbersOfANounAreOne) {
    for (const auto& [one, many] : {std::pair{"box", "boxes"},
                                    {"case", "cases"},
                                    {"movie", "movies"},
                                    {"status", "statuses"},
                                    {"shelf", "shelves"},
                                    {"address", "addresses"},
                                    {"lineItem", "line-items"},
                                    {"person", "people"}}) {
        EXPECT_EQ(noun_of(one), noun_of(many));
    }
}

TEST(Resources, AnIdInABodyNamesAResourceInARole) {
    const Api api = api_of(
        "'/accounts/{id}': {get: {}}, /transfers: {post: {requestBody: {content: "
        "{application/json: {}}}}}");
    const Operation& transfer = api.operations[1];
    const Inputs inputs{.content = transfer.body->contents.data(),
                        .body = {{"fromAccountId", 1}, {"to_account_id", 1}, {"traceId", 1}}};
    std::vector<std::string> names;
    const Resources resources(api);
    for (const Mention& mention : resources.mentions_in(transfer, inputs)) {
        names.push_back(name_of(mention));
    }
    EXPECT_THAT(names, ElementsAre("from_account_id", "to_account_id"));
}

// The paths of the resources that a body names, if it is posted to `path`.
std::vector<std::string> named_by(const Json& body, const std::string& path,
                                  const std::string& others) {
    const Api api =
        api_of(path + ": {post: {requestBody: {content: {application/json: {}}}}}, " + others);
    const Operation& post = *find_operation(api, "POST " + path);
    const Inputs inputs{.content = post.body->contents.data(), .body = body};
    const Resources resources(api);
    std::vector<std::string> paths;
    for (const Mention& mention : resources.mentions_in(post, inputs)) {
        paths.push_back(mention.resource->item_path);
    }
    return paths;
}

TEST(Resources, OfNamesakesTheNearestAndThenTheShortestIsMeant) {
    const std::string pets =
        "'/a/old/pets/{id}': {get: {}}, '/b/old/pets/{id}': {get: {}}, '/b/pets/{id}': {get: {}}";
    const Json body{{"petId", 1}};
    EXPECT_THAT(named_by(body, "/a/visits", pets), ElementsAre("/a/old/pets/{id}"));
    EXPECT_THAT(named_by(body, "/b/bills", pets), ElementsAre("/b/pets/{id}"));
    EXPECT_THAT(named_by(body, "/visits", pets), ElementsAre("/b/pets/{id}"));
}

TEST(Resources, AValueWithoutANameNamesNoResource) {
    EXPECT_THAT(named_by(Json::array({1}), "/api/sum", "'/{tenant}': {get: {}}"), IsEmpty());
}

Json id_in(const std::string& key, const HttpResponse& response,
           const Json& sent = Json::object()) {
    const Api api = api_of("/pets: {post: {}}, '/pets/{" + key + "}': {get: {}}");
    const Resources resources(api);
    const auto id = find_id(resources.all()[0], {api.operations.data(), {.body = sent}, response});
    return id ? id->value : Json();
}

TEST(Creation, TheIdIsFoundUnderItsUsualNames) {
    EXPECT_EQ(id_in("pet_id", {201, {}, R"({"id": 7, "ownerId": 8})"}), 7);
    EXPECT_EQ(id_in("id", {201, {}, R"({"petId": 7, "ownerId": 8})"}), 7);
    EXPECT_EQ(id_in("id", {201, {}, R"({"data": {"id": "x"}})"}), "x");
    EXPECT_EQ(id_in("name", {201, {}, R"({"id": 7})"}, {{"name", "Rex"}}), "Rex");
    EXPECT_EQ(id_in("id", {201, {{"location", "https://example.com/v1/pets/a%20b/"}}}), "a b");
    EXPECT_EQ(id_in("id", {201, {{"Location", "/jobs/9"}}, R"({"ownerId": 8})"}), nullptr);
}

class ReadBack : public testing::Test {
protected:
    Interaction read(const std::string& body, int status = 200) const {
        return {&api_.operations[0], {}, {status, {}, body}};
    }

    Interaction write(const std::string& sent, const std::string& echo = "") const {
        const Operation& put = api_.operations[1];
        return {&put,
                {.content = put.body->contents.data(), .body = Json::parse(sent)},
                {200, {}, echo}};
    }

    static std::vector<std::string> ids(const Judgement& judgement) {
        std::vector<std::string> found;
        std::ranges::transform(judgement.violations, std::back_inserter(found),
                               [](const Violation& violation) { return text_of(violation.id); });
        return found;
    }

private:
    // One schema for both directions, as many specs have it.
    Api api_ = api_of(R"('/a/{id}': {
        get: {responses: {200: {content: &c {application/json: {schema: {properties: {
          name: {}, total: {}, password: {}, at: {format: date-time}}}}}}}},
        put: {requestBody: {content: *c}}})");
};

TEST_F(ReadBack, AServiceMayTidyOwnOrHideAValue) {
    const std::string sent =
        R"({"name": " Rex", "total": 1, "password": "p", "at": "2040-01-11T09:30:00Z"})";
    const std::string kept = R"({"name": "rex", "total": 40, "at": "2040-01-11T10:30:00+01:00"})";
    EXPECT_THAT(ids(check_created(write(sent, kept), read(kept))), IsEmpty());
    EXPECT_THAT(
        ids(check_updated(read(R"({"name": "old", "total": 40})"), write(sent), read(kept), {})),
        IsEmpty());
    EXPECT_THAT(ids(check_updated(read(kept), write(sent), read(kept), Json::parse(sent))),
                IsEmpty());
}

TEST_F(ReadBack, WhatTheWriteConfirmedMustShow) {
    const std::string sent = R"({"name": "Rex", "total": 1})";
    EXPECT_THAT(ids(check_created(write(sent, sent), read(R"({"total": 1})"))),
                ElementsAre("not-stored 200 /name"));
    EXPECT_THAT(ids(check_updated(read(R"({"name": "a", "total": 2})"), write(sent, sent),
                                  read(R"({"name": "a", "total": 1})"), {})),
                ElementsAre("not-updated 200 /name"));
}

TEST_F(ReadBack, ASoftDeleteProvesNothingEitherWay) {
    const Interaction before = read(R"({"state": "active"})");
    EXPECT_THAT(ids(check_deleted(before, write("{}"), before)), ElementsAre("not-deleted 200"));
    EXPECT_NE(check_deleted(before, write("{}"), read(R"({"state": "expired"})")).doubt, "");
    EXPECT_EQ(check_deleted(before, write("{}"), read("", 410)).doubt, "");
}

}  // namespace
}  // namespace specgate
