// Decodes and checks a request, for operations that have every style of parameter and of form.
// The input's lines are the target, a header, the cookies and the media type; the rest is the body.
#include <sstream>

#include "contracts/checks/check_request.h"
#include "contracts/http/read_path.h"
#include "specs/loader/load_api.h"
#include "tests/fuzz/target.h"
#include "tests/memory_tree.h"

namespace specgate {
namespace {

// Were it refused, every input would seem to be.
Api styles_api() noexcept {
    const MemoryTree::Files files{{"api.yaml", contents_of_sample("parameters.yaml")}};
    return load_api(MemoryTree(files), "api.yaml");
}

HttpRequest request_of(const std::string& input) {
    std::istringstream lines(input);
    HttpRequest request{"POST"};
    std::getline(lines, request.target);
    for (const char* name : {"X-Value", "Cookie", "Content-Type"}) {
        if (std::string value; std::getline(lines, value) && !value.empty()) {
            request.headers.push_back({name, value});
        }
    }
    if (lines.good()) {
        request.body = input.substr(static_cast<size_t>(lines.tellg()));
    }
    return request;
}

}  // namespace

void read_fuzzed(const std::string& input) {
    static const Api api = styles_api();
    const HttpRequest request = request_of(input);
    for (const Operation& operation : api.operations) {
        if (match_path(operation.path, request.target.substr(0, request.target.find('?')))) {
            check_request(operation, request);
        }
    }
}

}  // namespace specgate
