// Extracts and compares the assertions of two versions of a test file, in any language.
// The input is the file's path on a line of its own, base's text, a line "=====", and head's text.
#include "loosening/find_loosenings.h"
#include "tests/fuzz/target.h"
#include "tests/memory_tree.h"

namespace specgate {
namespace {

std::pair<std::string, std::string> cut(const std::string& text, std::string_view separator) {
    const size_t at = text.find(separator);
    return {text.substr(0, at), at == std::string::npos ? "" : text.substr(at + separator.size())};
}

}  // namespace

void read_fuzzed(const std::string& input) {
    const auto [path, versions] = cut(input, "\n");
    const auto [before, after] = cut(versions, "=====\n");
    const MemoryTree base(MemoryTree::Files{{path, before}});
    const MemoryTree head(MemoryTree::Files{{path, after}});
    find_loosenings({base, head, {path}, {path}}, {});
}

}  // namespace specgate
