#include "specs/documents/remarks.h"

#include <algorithm>
#include <tuple>

namespace specgate::inline specs {
namespace {

auto order_of(const Remark& remark) {
    return std::tie(remark.position.file, remark.position.line, remark.message);
}

}  // namespace

std::string to_string(const Remark& remark) {
    return to_string(remark.position) + ": " + remark.message;
}

void sort_remarks(std::vector<Remark>& remarks) {
    const auto is_same = [](const Remark& one, const Remark& other) {
        return order_of(one) == order_of(other);
    };
    std::ranges::sort(remarks, {}, order_of);
    remarks.erase(std::unique(remarks.begin(), remarks.end(), is_same), remarks.end());
}

void Remarks::add(Severity severity, const Position& position, const std::string& message) {
    Remark remark{severity, "spec", position, message};
    if (seen_.insert(to_string(remark)).second) {
        all_.push_back(std::move(remark));
    }
}

}  // namespace specgate::inline specs
