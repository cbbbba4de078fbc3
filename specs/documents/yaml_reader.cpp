#include <map>
#include <sstream>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "specs/documents/readers.h"
#include "specs/documents/yaml_scalar.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate {
namespace {

// Aliases are expanded, and a few lines of them can stand for billions of values.
constexpr size_t max_copied_values = 2'000'000;

int line_of(const YAML::Mark& mark) {
    return mark.line + 1;
}

bool is_unclosed_quote(std::string_view scalar) {
    if (!scalar.starts_with('"') && !scalar.starts_with('\'')) {
        return false;
    }
    const char quote = scalar[0];
    for (size_t at = 1; at < scalar.size(); ++at) {
        const bool escapes = quote == '"' ? scalar[at] == '\\' : scalar.substr(at, 2) == "''";
        if (escapes) {
            ++at;
        } else if (scalar[at] == quote) {
            return false;
        }
    }
    return true;
}

// yaml-cpp's words do not name the causes that cannot be seen.
std::string explain(const YAML::Exception& error, std::string_view text) {
    const std::vector<std::string> lines = split(text, '\n');
    const auto last = std::min(static_cast<size_t>(error.mark.line), lines.size() - 1);
    for (const std::string& line : {lines[last], lines[last > 0 ? last - 1 : 0]}) {
        if (contains(line.substr(0, line.find_first_not_of(" \t")), "\t")) {
            return error.msg + "; indent with spaces, not tabs";
        }
        if (contains(line, "\u00A0")) {
            return error.msg + "; replace the no-break space on this line or the one before";
        }
        if (line.starts_with("```") || line.starts_with("<<<<<<<") || line.starts_with("=======")) {
            return error.msg + "; remove the line " + abbreviate(line, 20);
        }
    }
    return error.msg;
}

class YamlEvents : public YAML::EventHandler {
public:
    YamlEvents(ValueBuilder& builder, std::string_view text) : builder_(builder), text_(text) {}

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (!builder_.expects_key()) {
            add({nullptr, {line_of(mark)}}, anchor);
            return;
        }
        // The key `null:` arrives without its spelling.
        const std::string_view source = source_from(mark);
        const size_t length = source.find_first_not_of("nulNUL~");
        builder_.add_key(std::string(source.substr(0, length)), line_of(mark));
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) {
            builder_.fail(line_of(mark), "an alias is inside its own anchor; use $ref for a cycle");
        }
        count_copy(found->second, line_of(mark));
        if (builder_.expects_key() && found->second.value.is_string()) {
            builder_.add_key(found->second.value.get<std::string>(), line_of(mark));
        } else {
            builder_.add(found->second);
        }
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        const int line = line_of(mark);
        // yaml-cpp lets an unclosed quote swallow the rest of the file.
        if (is_unclosed_quote(source_from(mark))) {
            builder_.fail(line, "invalid YAML: this quote is never closed");
        }
        // It also writes the escapes \_ and \N as single Latin-1 bytes.
        std::string text = repair_utf8(value);
        const bool is_typed = tag != "!" && !tag.ends_with(":str");
        if (!builder_.expects_key()) {
            Json typed = is_typed ? read_plain_scalar(text) : Json(text);
            const LineTree source{.line = line, .spelling = typed.is_string() ? "" : text};
            add({std::move(typed), source}, anchor);
        } else if (is_typed && text == "<<") {
            builder_.add_merge_key(line);
        } else {
            remember({text, {line}}, anchor);
            builder_.add_key(std::move(text), line);
        }
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        builder_.open(Json::value_t::array, line_of(mark));
        open_anchors_.push_back(anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        builder_.open(Json::value_t::object, line_of(mark));
        open_anchors_.push_back(anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    std::string_view source_from(const YAML::Mark& mark) const {
        return text_.substr(std::min(static_cast<size_t>(mark.pos), text_.size()));
    }

    void close() {
        add(builder_.close(), open_anchors_.back());
        open_anchors_.pop_back();
    }

    void add(ParsedValue value, YAML::anchor_t anchor) {
        remember(value, anchor);
        builder_.add(std::move(value));
    }

    void remember(const ParsedValue& value, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            count_copy(value, value.lines.line);
            anchors_[anchor] = value;
        }
    }

    void count_copy(const ParsedValue& value, int line) {
        copied_values_ += value.size;
        if (copied_values_ > max_copied_values) {
            builder_.fail(line, "aliases expand to too many values; use $ref instead");
        }
    }

    ValueBuilder& builder_;
    std::string_view text_;
    std::map<YAML::anchor_t, ParsedValue> anchors_;
    std::vector<YAML::anchor_t> open_anchors_;
    size_t copied_values_ = 0;
};

}  // namespace

ParsedValue read_yaml(const std::string& path, const std::string& text) {
    ValueBuilder builder(path);
    std::istringstream stream(text);
    ParsedValue result;
    try {
        YAML::Parser parser(stream);
        // yaml-cpp reports empty documents without end after a stray comma, hence the count.
        for (int count = 0; count < 100; ++count) {
            YamlEvents events(builder, text);
            if (!parser.HandleNextDocument(events)) {
                return result;
            }
            ParsedValue next = builder.finish();
            if (result.value.is_null()) {
                result = std::move(next);
            } else if (!next.value.is_null()) {
                builder.fail(next.lines.line, "a second YAML document starts here; keep one");
            }
        }
    } catch (const YAML::Exception& error) {
        builder.fail(line_of(error.mark), "invalid YAML: " + explain(error, text));
    }
    builder.fail(builder.finish().lines.line, "invalid YAML: unexpected text outside any value");
}

}  // namespace specgate
