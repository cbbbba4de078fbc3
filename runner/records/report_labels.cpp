#include "runner/records/report_labels.h"

#include <algorithm>
#include <filesystem>

#include "runner/records/volatile_text.h"
#include "support/unicode.h"

namespace specgate::inline runner {

std::vector<std::string> labels_of(const std::vector<std::string>& paths) {
    std::vector<std::string> labels;
    labels.reserve(paths.size());
    for (const std::string& path : paths) {
        labels.push_back(std::filesystem::absolute(path).lexically_normal());
    }
    if (labels.empty()) {
        return labels;
    }
    const auto [first, last] = std::ranges::minmax(labels);
    const std::string shared(first.begin(), std::ranges::mismatch(first, last).in1);
    for (std::string& label : labels) {
        label = mask_report_path(repair_utf8(label.substr(shared.rfind('/') + 1)));
    }
    return labels;
}

}  // namespace specgate::inline runner
