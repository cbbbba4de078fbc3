#include "specs/samples/realism.h"

#include <algorithm>
#include <cctype>
#include <chrono>

#include <fmt/format.h>

#include "specs/samples/vocabulary.h"
#include "specs/schemas/formats.h"
#include "support/digest.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline specs {
namespace {

// " billing first name " for "billingFirstName" and "billing_first_name".
std::string spaced_words(std::string_view name) {
    std::string letters(name);
    std::erase_if(letters, [](unsigned char letter) { return std::isdigit(letter) != 0; });
    return " " + join(split_words(letters), " ") + " ";
}

// The length of the longest of the "|"-separated `endings` that the words end in, or 0.
size_t fit_of(const std::string& words, std::string_view endings) {
    size_t best = 0;
    for (size_t start = 0; start < endings.size();) {
        const std::string_view ending = endings.substr(start, endings.find('|', start) - start);
        start += ending.size() + 1;
        for (const std::string_view plural : {" ", "s ", "es "}) {
            const size_t length = ending.size() + plural.size();
            const bool fits = words.size() > length && words.ends_with(plural) &&
                              words[words.size() - length - 1] == ' ' &&
                              words.compare(words.size() - length, ending.size(), ending) == 0;
            best = fits ? std::max(best, ending.size()) : best;
        }
    }
    return best;
}

// The owner counts too, so that the "name" of a "city" is a city's.
template <typename Kind>
const Kind* find_kind(std::span<const Kind> kinds, const SampleSubject& subject) {
    const std::string owner(subject.owner.substr(0, subject.owner.find_last_not_of('s') + 1));
    const std::string words = spaced_words(owner + " " + std::string(subject.name));
    const auto fit = [&](const Kind& kind) { return fit_of(words, kind.endings); };
    const auto best = std::ranges::max_element(kinds, {}, fit);
    return fit(*best) > 0 ? &*best : nullptr;
}

std::uint64_t noise_of(const SampleSubject& subject, std::string_view salt) {
    const std::uint64_t hash =
        Digest().add(std::to_string(subject.pick)).add(subject.name).add(salt).number();
    return (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9;
}

std::string uuid_of(const SampleSubject& subject) {
    const std::string hex =
        fmt::format("{:016x}{:016x}", noise_of(subject, "high"), noise_of(subject, "low"));
    return fmt::format("{}-{}-4{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                       hex.substr(17, 3), hex.substr(20));
}

// What ends does so after it began, and people were born long before either.
std::string date_of(const SampleSubject& subject) {
    using namespace std::chrono;
    const std::string words = spaced_words(subject.name);
    const auto mentions = [&](std::string_view word) { return contains(words, word); };
    int day = static_cast<int>(subject.pick % 30) * 11;
    if (mentions("birth") || mentions(" dob ")) {
        day -= 12'000;
    } else if (std::ranges::any_of(words_of_later_times(), mentions)) {
        day += 9;
    }
    const year_month_day date(sys_days(2025y / January / 14) + days(day));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string fill_in(std::string text, const SampleSubject& subject) {
    if (!contains(text, "{")) {
        return text;
    }
    const std::string words(trim(spaced_words(subject.name)));
    const std::string hex = fmt::format("{:016x}", noise_of(subject, subject.owner));
    text = replace_all(text, "{date}", date_of(subject));
    text = replace_all(
        text, "{time}",
        fmt::format("{:02}:{:02}:00Z", 9 + subject.pick % 9, (30 + subject.pick * 7) % 60));
    text = replace_all(text, "{uuid}", uuid_of(subject));
    text = replace_all(text, "{hex}", hex.substr(0, 12));
    text = replace_all(text, "{words}", words.empty() ? "text" : words);
    return replace_all(text, "{n}", std::to_string(subject.pick + 1));
}

void add_choice(const TextKind* kind, const SampleSubject& subject,
                std::vector<std::string>& texts) {
    if (kind != nullptr) {
        const std::vector<std::string> choices = split(kind->choices, '|');
        texts.push_back(fill_in(choices[subject.pick % choices.size()], subject));
    }
}

}  // namespace

std::vector<std::string> believable_texts(const SampleSubject& subject) {
    std::vector<std::string> texts;
    const TextKind* by_format = find_kind(texts_by_format(), {.name = subject.format});
    const bool is_checked = sample_of_format(subject.format, 0).has_value();
    const TextKind* by_name = find_kind(texts_by_name(), subject);
    // The name may know better than the format, as "avatar" does for "uri".
    if (by_format != nullptr && by_name != nullptr && by_name->choices.starts_with("https") &&
        by_format->choices.starts_with("https")) {
        by_format = by_name;
    }
    add_choice(by_format, subject, texts);
    if (!is_checked) {
        add_choice(by_name, subject, texts);
        texts.push_back(fill_in("Example {words} {n}", subject));
    }
    return texts;
}

std::vector<double> believable_numbers(const SampleSubject& subject) {
    const NumberKind* kind = find_kind(numbers_by_name(), subject);
    const NumberKind& used = kind != nullptr ? *kind : any_number;
    const double value = used.first + used.step * (subject.pick % used.count);
    return {value, static_cast<double>(static_cast<std::int64_t>(value))};
}

}  // namespace specgate::inline specs
