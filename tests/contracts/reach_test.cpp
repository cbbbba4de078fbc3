#include "contracts/resources/reach.h"

#include <gmock/gmock.h>

#include "tests/written_spec.h"

namespace specgate {
namespace {

// Of a POST in an API that has users.
Reach reach_of_post(const std::string& path, const std::string& keys = "") {
    const Api api = api_from(
        "openapi: 3.1.0\n"
        "paths:\n"
        "  '/users/{id}': {get: {}}\n"
        "  '" +
        path + "': {post: {" + keys + "}}\n");
    return reach_of(Resources(api), *find_operation(api, "POST " + path));
}

TEST(Reach, AComputationReachesNothing) {
    for (const char* path : {"/search", "/login", "/users/login", "/users/{id}/preview"}) {
        EXPECT_EQ(reach_of_post(path), Reach::nothing) << path;
    }
}

TEST(Reach, APostToACollectionAdds) {
    for (const char* path : {"/users", "/users/create", "/users/{id}/notes", "/payments"}) {
        EXPECT_EQ(reach_of_post(path), Reach::adds) << path;
    }
    EXPECT_EQ(reach_of_post("/merge-requests", "responses: {201: {}}"), Reach::adds);
}

TEST(Reach, AnActionChangesWhateverItIsCalled) {
    for (const char* path : {"/users/{id}/frob", "/users/{id}:verify", "/users/frob", "/frobUsers",
                             "/deleteUsers", "/cache/clear", "/settings"}) {
        EXPECT_EQ(reach_of_post(path), Reach::changes) << path;
    }
    EXPECT_EQ(reach_of_post("/v1/do", "operationId: purgeAll"), Reach::changes);
}

TEST(Reach, AnUnknownWordReachesWhatTheRequestNames) {
    EXPECT_EQ(reach_of_post("/rpc/frob"), Reach::named);
}

}  // namespace
}  // namespace specgate
