#include "loosening/shortcuts/source_texts.h"

#include <algorithm>

#include "assertions/model/source_line.h"
#include "assertions/model/words.h"
#include "support/text_file.h"

namespace specgate::inline loosening {

SourceText::SourceText(const FileTree& tree, std::string file)
    : path(std::move(file)), text(text_in(tree, path)), lines(lines_in(text)) {}

std::string SourceText::text_of(Passage passage) const {
    std::string joined;
    for (int line = std::max(passage.first, 1); line <= passage.last && line <= std::ssize(lines);
         ++line) {
        joined.append(lines[line - 1]).append("\n");
    }
    return joined;
}

SourceTexts read_texts(const FileTree& tree, const std::vector<std::string>& paths) {
    SourceTexts texts;
    for (const std::string& path : paths) {
        texts.emplace_back(tree, path);
    }
    return texts;
}

std::vector<std::string> identifiers_in(std::string_view text) {
    std::vector<std::string> identifiers;
    while (!text.empty()) {
        const size_t length = length_of_word(text);
        if (length > 0) {
            identifiers.emplace_back(text.substr(0, length));
        }
        text.remove_prefix(std::max<size_t>(length, 1));
    }
    return identifiers;
}

Loosening finding_at(const SourceText& file, int line, Kind kind) {
    return {.position = {file.path, line},
            .kind = kind,
            .after = one_line({file.path, line, file.lines[line - 1]}),
            .extent = file.text_of(passage_at(file.lines, line))};
}

}  // namespace specgate::inline loosening
