// The text of files on one side of a change, for the checks that go by lines.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "loosening/finding/loosening.h"
#include "loosening/shortcuts/passages.h"
#include "support/file_tree.h"

namespace specgate::inline loosening {

struct SourceText {
    // A file that the side lacks has no lines.
    SourceText(const FileTree& tree, std::string file);
    SourceText(const SourceText&) = delete;
    SourceText& operator=(const SourceText&) = delete;

    // With a line break after each line.
    std::string text_of(Passage passage) const;

    std::string path;
    std::string text;
    TextLines lines;
};

using SourceTexts = std::deque<SourceText>;

SourceTexts read_texts(const FileTree& tree, const std::vector<std::string>& paths);

// The runs of letters, digits and underscores, as they are spelt.
std::vector<std::string> identifiers_in(std::string_view text);

// A finding for a line that the change adds.
Loosening finding_at(const SourceText& file, int line, Kind kind);

}  // namespace specgate::inline loosening
