#include <algorithm>
#include <map>

#include "assertions/model/words.h"
#include "loosening/settings/formats/code_tokens.h"
#include "loosening/settings/formats/entry.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr int max_depth = 64;

// What stands between two commas or line ends.
struct CodeItem {
    ConfigEntry entry;
    std::vector<CodeToken> value;
    std::string callee;  // Names the block that may follow a call.
    bool has_key = false;
};

bool is_keyword(const std::string& word) {
    return is_one_of(word, {"const", "let", "var", "val", "def", "export", "default", "new",
                            "return", "async", "await", "import", "from", "task"});
}

class CodeFlattener {
public:
    explicit CodeFlattener(std::vector<CodeToken> tokens) : tokens_(std::move(tokens)) {}

    ConfigEntries flatten_code() {
        for (; next_ < tokens_.size(); ++next_) {
            read_block({}, 0);
        }
        return std::move(entries_);
    }

    ConfigEntries flatten_toml() {
        ConfigEntry table;
        for (; next_ < tokens_.size(); ++next_) {
            if (is_at("[")) {
                table.key = read_table_name();
            } else {
                read_item(table, 0);
            }
        }
        return std::move(entries_);
    }

private:
    bool is_at(std::string_view marks) const {
        return next_ < tokens_.size() && tokens_[next_].type == CodeToken::mark &&
               tokens_[next_].text.size() == 1 && contains(marks, tokens_[next_].text);
    }

    std::string read_table_name() {
        std::string name;
        for (; next_ < tokens_.size() && !is_at("\n"); ++next_) {
            name += tokens_[next_].type == CodeToken::mark ? "" : tokens_[next_].text;
        }
        return name;
    }

    // Stops at the closing bracket.
    void read_block(const ConfigEntry& outer, int depth) {
        while (next_ < tokens_.size() && !is_at(")]}")) {
            read_item(outer, depth);
            next_ += is_at(",;\n") ? 1 : 0;
        }
    }

    // Kotlin's `withType<Test>` is "withType.Test".
    static std::string take_name(CodeItem& item) {
        const size_t count = item.value.size();
        if (count >= 4 && item.value.back().text == ">" && item.value[count - 3].text == "<") {
            item.value[count - 4].text += "." + item.value[count - 2].text;
            item.value.resize(count - 3);
        }
        if (item.value.empty() || item.value.back().type == CodeToken::mark) {
            return "";
        }
        std::string name = std::move(item.value.back().text);
        item.value.pop_back();
        return name;
    }

    void read_brackets(CodeItem& item, int depth) {
        const bool is_call = is_at("(");
        std::string name = take_name(item);
        if (name.starts_with('.') || (name.empty() && is_at("{"))) {
            name.insert(0, item.callee);
        }
        ConfigEntry inner = item.entry;
        inner.key = key_within(inner.key, name.substr(name.starts_with('.') ? 1 : 0));
        const size_t first = ++next_;
        read_block(inner, depth + 1);

        // Gradle's `tasks.register("slowTest") { ... }` is about that task.
        const std::string argument = first < next_ ? tokens_[first].text : "";
        if (is_call && has_word(name, {"tasks"}) && has_word(name, {"register", "create"})) {
            item.entry.owner = argument;
        } else if (is_call && argument == "type") {
            item.entry.owner = name;
        }
        item.callee = is_call ? key_within(name, argument) : "";
        ++next_;
    }

    static void take_key(CodeItem& item) {
        item.entry.key = key_within(item.entry.key, take_name(item));
        item.value.clear();
        item.has_key = true;
    }

    // Groovy and Ruby leave out the brackets of a call: `exclude "**/Slow*"`.
    bool is_bare_argument(const CodeItem& item) const {
        return !item.has_key && item.value.size() == 1 && item.value[0].type == CodeToken::word &&
               !is_keyword(item.value[0].text) && tokens_[next_].type != CodeToken::mark;
    }

    bool goes_on_below(const CodeItem& item) const {
        const bool awaits_value = item.has_key && tokens_[next_ - 1].type == CodeToken::mark &&
                                  contains("=:", tokens_[next_ - 1].text);
        return awaits_value || (next_ + 1 < tokens_.size() && !item.value.empty() &&
                                is_one_of(tokens_[next_ + 1].text, {"?", ":"}));
    }

    void read_item(const ConfigEntry& outer, int depth) {
        CodeItem item{outer};
        while (next_ < tokens_.size() && !is_at(",;)]}") && (!is_at("\n") || goes_on_below(item))) {
            const bool is_in_choice = std::ranges::count(item.value, "?", &CodeToken::text) > 0;
            if (is_at("([{") && depth < max_depth) {
                read_brackets(item, depth);
                continue;
            }
            if (is_at("=") || (is_at(":") && !is_in_choice) || is_bare_argument(item)) {
                take_key(item);
            }
            if (!is_at("=\n") && (!is_at(":") || is_in_choice) && !is_at("+")) {
                item.value.push_back(tokens_[next_]);
            }
            ++next_;
        }
        add(std::move(item));
    }

    void add(CodeItem item) {
        std::vector<std::string> parts;
        for (const CodeToken& token : item.value) {
            const auto constant = constants_.find(token.text);
            const bool is_known = token.type == CodeToken::word && constant != constants_.end();
            parts.push_back(is_known ? constant->second : token.text);
        }
        if (!parts.empty()) {
            item.entry.value = join(parts, " ");
            item.entry.line = item.value[0].line;
            constants_[item.entry.key] = abbreviate(item.entry.value, 200);
            entries_.push_back(std::move(item.entry));
        }
    }

    std::vector<CodeToken> tokens_;
    size_t next_ = 0;
    std::map<std::string, std::string> constants_;
    ConfigEntries entries_;
};

}  // namespace

ConfigEntries code_entries(const std::string& path, const std::string& text) {
    if (path.ends_with(".toml")) {
        return CodeFlattener(split_code(text, "#")).flatten_toml();
    }
    const bool uses_hash = path.ends_with(".py") || path.ends_with(".rb") ||
                           path.ends_with("Rakefile") || path.ends_with(".simplecov");
    return CodeFlattener(split_code(text, uses_hash ? "#" : "//")).flatten_code();
}

}  // namespace specgate::inline loosening
