#include "specs/schemas/pattern.h"

#include <array>
#include <utility>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "support/text.h"

namespace specgate::inline specs {
namespace {

constexpr uint32_t ecma_options = PCRE2_UTF | PCRE2_ALT_BSUX | PCRE2_DOLLAR_ENDONLY |
                                  PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF;
constexpr uint32_t max_steps = 5'000'000;
constexpr uint32_t max_heap_kib = 64 * 1024;

// ECMA-262's \s holds Unicode's spaces too.
constexpr std::string_view spaces = R"(\s\p{Z}\uFEFF)";

// PCRE2 knows general categories by their short names only.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> category_names{{
    {"{Letter}", "{L}"},
    {"{Lowercase_Letter}", "{Ll}"},
    {"{Uppercase_Letter}", "{Lu}"},
    {"{Mark}", "{M}"},
    {"{Number}", "{N}"},
    {"{digit}", "{Nd}"},
    {"{Punctuation}", "{P}"},
    {"{Symbol}", "{S}"},
}};

bool starts_with_class_escape(std::string_view text) {
    return text.size() > 1 && text[0] == '\\' && contains("dDsSwWpP", text.substr(1, 1));
}

// Takes one escape off `rest`.
std::string_view take_escape(std::string_view& rest) {
    const bool is_property = rest.starts_with("\\p{") || rest.starts_with("\\P{");
    const size_t close = rest.find('}');
    const auto escape = rest.substr(0, is_property && close != rest.npos ? close + 1 : 2);
    rest.remove_prefix(escape.size());
    return escape;
}

// Takes a class's contents off `rest`. A hyphen beside \w and its kind is a literal in ECMA-262,
// and an error in PCRE2.
std::string translate_class(std::string_view& rest) {
    std::string result;
    bool after_class_escape = false;
    while (!rest.empty() && rest[0] != ']') {
        const bool is_class_escape = starts_with_class_escape(rest);
        if (rest[0] == '\\') {
            const std::string_view escape = take_escape(rest);
            result += escape == "\\s" ? spaces : escape;
        } else {
            const bool is_bare_hyphen =
                rest[0] == '-' && (after_class_escape || starts_with_class_escape(rest.substr(1)));
            result += is_bare_hyphen ? "\\-" : rest.substr(0, 1);
            rest.remove_prefix(1);
        }
        after_class_escape = is_class_escape;
    }
    return result;
}

std::string translate(std::string_view rest) {
    std::string result;
    while (!rest.empty()) {
        if (rest.starts_with("\\s") || rest.starts_with("\\S")) {
            result.append(take_escape(rest) == "\\s" ? "[" : "[^").append(spaces).append("]");
        } else if (rest[0] == '\\') {
            result += take_escape(rest);
        } else {
            result += rest[0];
            rest.remove_prefix(1);
            result += result.back() == '[' ? translate_class(rest) : "";
        }
    }
    for (const auto& [name, short_name] : category_names) {
        result = replace_all(std::move(result), name, short_name);
    }
    return result;
}

pcre2_match_context* match_limits() {
    static const std::shared_ptr<pcre2_match_context> limits = [] {
        pcre2_match_context* context = pcre2_match_context_create(nullptr);
        pcre2_set_match_limit(context, max_steps);
        pcre2_set_heap_limit(context, max_heap_kib);
        return std::shared_ptr<pcre2_match_context>(context, pcre2_match_context_free);
    }();
    return limits.get();
}

PCRE2_SPTR bytes_of(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

}  // namespace

Pattern::Pattern(std::string source) : source_(std::move(source)) {
    const std::string translated = translate(source_);
    int error = 0;
    PCRE2_SIZE offset = 0;
    code_.reset(pcre2_compile(bytes_of(translated), translated.size(), ecma_options, &error,
                              &offset, nullptr),
                pcre2_code_free);
    if (code_) {
        pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);  // Without it, matching is only slower.
    } else {
        std::array<PCRE2_UCHAR, 200> message{};
        pcre2_get_error_message(error, message.data(), message.size());
        flaw_ = reinterpret_cast<const char*>(message.data());
    }
}

std::optional<bool> Pattern::search(std::string_view text) const {
    if (!code_) {
        return std::nullopt;
    }
    thread_local const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
        pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const auto run = [&](uint32_t options) {
        return pcre2_match(code_.get(), bytes_of(text), text.size(), 0, options, match.get(),
                           match_limits());
    };
    int result = run(0);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT) {
        result = run(PCRE2_NO_JIT);  // The interpreter keeps its frames on the heap.
    }
    if (result < 0 && result != PCRE2_ERROR_NOMATCH) {
        return std::nullopt;
    }
    return result >= 0;
}

}  // namespace specgate::inline specs
