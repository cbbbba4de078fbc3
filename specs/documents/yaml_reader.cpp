#include <sstream>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include "specs/documents/limits.h"
#include "specs/documents/readers.h"
#include "specs/documents/yaml_aliases.h"
#include "specs/documents/yaml_masks.h"
#include "support/error.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline specs {
namespace {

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

// yaml-cpp would take many seconds to come to the limit, so the marks that can open a value are
// counted first. Those inside a text count too.
void refuse_too_many_values(const std::string& path, std::string_view text) {
    size_t marks = 0;
    int line = 1;
    char previous = '\0';
    for (const char letter : text) {
        const bool is_blank = letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
        const bool ends_mark = is_blank && (previous == ':' || previous == '-' || previous == '?');
        if ((ends_mark || letter == ',' || letter == '[') && ++marks > max_json_values) {
            throw too_many_values({path, line});
        }
        line += letter == '\n' ? 1 : 0;
        previous = letter;
    }
}

class YamlEvents : public YAML::EventHandler {
public:
    YamlEvents(ValueBuilder& builder, std::string_view text) : builder_(builder), text_(text) {}

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        // The key `null:` arrives without its spelling.
        const std::string_view source = builder_.expects_key() ? source_from(mark) : "";
        const std::string spelling(source.substr(0, source.find_first_not_of("nulNUL~")));
        player_.pass({YamlEvent::plain, line_of(mark), spelling}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        player_.repeat(anchor, line_of(mark));
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        const int line = line_of(mark);
        // yaml-cpp lets an unclosed quote swallow the rest of the file.
        if (is_unclosed_quote(source_from(mark))) {
            builder_.fail(line, "invalid YAML: this quote is never closed");
        }
        const bool is_typed = tag != "!" && !tag.ends_with(":str") && !value.empty();
        // It also writes the escapes \_ and \N as single Latin-1 bytes.
        player_.pass({is_typed ? YamlEvent::plain : YamlEvent::text, line,
                      unmask_scalar(repair_utf8(value))},
                     anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        player_.pass({YamlEvent::list, line_of(mark)}, anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        player_.pass({YamlEvent::object, line_of(mark)}, anchor);
    }

    void OnSequenceEnd() override { player_.pass({YamlEvent::end}); }
    void OnMapEnd() override { player_.pass({YamlEvent::end}); }

private:
    std::string_view source_from(const YAML::Mark& mark) const {
        return text_.substr(std::min(static_cast<size_t>(mark.pos), text_.size()));
    }

    ValueBuilder& builder_;
    std::string_view text_;
    AliasPlayer player_{builder_};
};

}  // namespace

ParsedValue read_yaml(const std::string& path, std::string_view text, NamedSchemas named) {
    refuse_too_many_values(path, text);
    const std::string masked = mask_yaml(text);
    std::istringstream stream(masked);
    ParsedValue result;
    int line = 1;
    try {
        YAML::Parser parser(stream);
        // yaml-cpp reports empty documents without end after a stray comma, hence the count.
        for (int count = 0; count < 100; ++count) {
            ValueBuilder builder(path, named);
            YamlEvents events(builder, masked);
            if (!parser.HandleNextDocument(events)) {
                return result;
            }
            line = builder.first_line();
            ParsedValue next = builder.finish();
            if (result.value->is_null()) {
                result = std::move(next);
            } else if (!next.value->is_null()) {
                builder.fail(line, "a second YAML document starts here; keep one");
            }
        }
    } catch (const YAML::Exception& error) {
        throw Error({path, line_of(error.mark)}, "invalid YAML: " + explain(error, text));
    }
    throw Error({path, line}, "invalid YAML: unexpected text outside any value");
}

}  // namespace specgate::inline specs
