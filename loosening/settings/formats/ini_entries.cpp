#include "loosening/settings/formats/entry.h"
#include "support/text.h"

namespace specgate::inline loosening {

ConfigEntries ini_entries(const std::string& /*path*/, const std::string& text) {
    ConfigEntries entries;
    std::string section;
    size_t key_indent = std::string::npos;
    int number = 0;
    // To Python, a no-break space is a space.
    for (const std::string& line : split(replace_all(text, "\u00a0", " "), '\n')) {
        ++number;
        const std::string content(trim(line.substr(0, line.find(" #"))));
        const size_t indent = line.find_first_not_of(" \t");
        if (content.empty() || content[0] == '#' || content[0] == ';') {
            continue;
        }
        if (key_indent != std::string::npos && indent > key_indent) {
            entries.back().value += "\n" + content;
        } else if (content[0] == '[') {
            section = content.substr(1, content.find(']') - 1);
            key_indent = std::string::npos;
        } else if (const size_t sign = content.find_first_of("=:"); sign != std::string::npos) {
            const std::string name(trim(content.substr(0, sign)));
            entries.push_back({key_within(section, name),
                               std::string(trim(content.substr(sign + 1))), number,
                               section.starts_with("testenv:") ? section : ""});
            key_indent = indent;
        }
    }
    return entries;
}

}  // namespace specgate::inline loosening
