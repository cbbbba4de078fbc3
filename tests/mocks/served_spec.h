// A mock of a spec that is written in the test, called without a socket.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "mocks/serving/mock.h"
#include "tests/memory_tree.h"

namespace specgate::mocks {

struct Got : HttpResponse {
    Json json() const { return Json::parse(body); }
    std::string header(const char* name) const { return find_header(headers, name).value_or(""); }
    std::string violation() const;  // The first one's message.
};

class ServedSpec {
public:
    // `text` is an OpenAPI 3.1 spec from `paths` on, unless it names its version.
    explicit ServedSpec(const std::string& text, const MockSettings& settings = {},
                        MemoryTree::Files others = {});

    // `line` is such as "GET /pets". A body is JSON, unless the headers say otherwise.
    // The test fails unless a documented response is valid against the spec.
    Got call(const std::string& line, const std::string& body = "",
             std::vector<Header> headers = {});

    Got prefer(const std::string& line, const std::string& choice) {
        return call(line, "", {{"Prefer", choice}});
    }

private:
    Mock mock_;
};

// A response or a request body in YAML's flow style, for a schema in it.
std::string json_content(const std::string& schema);

}  // namespace specgate::mocks
