#include "specs/load_api.h"

#include <fmt/core.h>

#include "specs/documents/uri.h"
#include "specs/loader/operations.h"
#include "support/text.h"

namespace specgate {
namespace {

Dialect read_dialect(Node root) {
    if (const Node version = root["swagger"]) {
        if (version.text() != "2.0" && version.text() != "2") {
            version.fail("Swagger " + version.text() + " is not supported; 2.0 is");
        }
        return Dialect::swagger2;
    }
    if (!root["openapi"]) {
        root.fail("this is not an OpenAPI spec: it has neither `openapi` nor `swagger`");
    }
    const std::string version = root["openapi"].text() + ".";
    if (version.starts_with("3.0.")) {
        return Dialect::openapi30;
    }
    if (!version.starts_with("3.1.") && !version.starts_with("3.2.")) {
        root["openapi"].fail("OpenAPI " + root["openapi"].text() +
                             " is not supported; 3.0, 3.1 and 3.2 are");
    }
    return Dialect::draft2020;
}

std::string read_base_path(Node root) {
    std::string url = root["basePath"].text();
    if (const auto servers = root["servers"].items(); !servers.empty()) {
        url = servers[0]["url"].text();
        for (const auto& [name, variable] : servers[0]["variables"].members()) {
            url = replace_all(url, fmt::format("{{{}}}", name), variable["default"].text());
        }
    }
    std::vector<std::string> segments = split(path_of_url(url), '/');
    std::erase(segments, "");
    std::erase(segments, ".");
    return segments.empty() ? "" : "/" + join(segments, "/");
}

struct Storage {
    DocumentSet documents;
    std::optional<SchemaSet> schemas;
};

}  // namespace

Api load_api(const FileTree& files, const std::string& path) {
    const auto storage = std::make_shared<Storage>(Storage{DocumentSet(files)});
    const Node root = storage->documents.open(std::filesystem::path(path).lexically_normal());
    if (!root) {
        throw Error({path}, "there is no such file");
    }
    const Dialect dialect = read_dialect(root);
    if (!root["paths"] && dialect != Dialect::draft2020) {
        root.fail("the spec has no `paths`");
    }
    Loading loading{root, storage->documents,
                    storage->schemas.emplace(storage->documents, dialect)};

    Api api{.base_path = read_base_path(root), .operations = read_operations(loading)};
    loading.warnings.insert(loading.schemas.warnings().begin(), loading.schemas.warnings().end());
    api.files = storage->documents.paths();
    api.digest = storage->documents.digest();
    api.warnings.assign(loading.warnings.begin(), loading.warnings.end());
    api.storage = storage;
    return api;
}

Api load_api(const std::string& path) {
    return load_api(DiskTree(".", boundary_of(path)), path);
}

}  // namespace specgate
