// One version of a file. It is parsed only when its code is asked for.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assertions/frameworks/language.h"
#include "assertions/model/source_line.h"
#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

class SourceFile {
public:
    SourceFile(std::string path, std::string text, const Language& language);
    SourceFile(const SourceFile&) = delete;
    SourceFile& operator=(const SourceFile&) = delete;

    const std::string& path() const { return path_; }
    const std::string& text() const { return text_; }

    // Whether a name stands anywhere in the text as a whole word.
    bool mentions(std::string_view name);

    // Whether the text holds this anywhere. The answer is kept, as each assertion asks anew.
    bool holds(std::string_view part);

    // Parses the file unless that is done, and then its `later` version, which is quicker that way.
    void parse(SourceFile* later = nullptr, const Syntax* earlier = nullptr);

    const Code& code();
    const std::vector<SourceLine>& comments();
    const std::vector<SourceLine>& errors();  // What the parser could not read.

    SourceLine lines(int first, int last) const;

    // All of a simple statement, and the first line of one that holds others.
    SourceLine line_of(const Code& code) const;

private:
    void take_in(const Lowering& lowering);

    std::string path_;
    std::string text_;
    const Language& language_;
    std::vector<size_t> line_starts_;
    size_t searches_ = 0;
    std::vector<Hash> words_;  // Their digests, sorted.
    std::map<std::string, bool, std::less<>> held_;
    std::optional<Code> code_;
    std::vector<SourceLine> comments_;
    std::vector<SourceLine> errors_;
};

}  // namespace specgate::inline assertions::reading
