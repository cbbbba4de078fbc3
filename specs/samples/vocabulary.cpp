// Hosts, addresses and phone numbers are those reserved for documentation. Lists of six agree by
// position: the first city lies in the first country.
#include "specs/samples/vocabulary.h"

#include <array>

namespace specgate::inline specs {
namespace {

constexpr std::string_view emails =
    "maya.lind@example.com|tomas.weber@example.com|aiko.sato@example.com|"
    "omar.haddad@example.com|lucia.ferrer@example.com|noah.clarke@example.com";
constexpr std::string_view pages = "https://example.com/pages/{n}";
constexpr std::string_view phones = "+12025550143|+12025550178|+12025550112|+12025550196";

constexpr auto formats = std::to_array<TextKind>({
    {"date", "{date}"},
    {"date time|datetime|timestamp", "{date}T{time}"},
    {"time", "{time}"},
    {"email", emails},
    {"uri|url|iri", pages},
    {"uuid|guid", "{uuid}"},
    {"phone", phones},
    {"decimal|double|float", "19.99|42.50|7.25|120.00"},
});

constexpr auto texts = std::to_array<TextKind>({
    {"id|uid|identifier|key|cursor|reference|ref|hash|sha|checksum|etag", "{hex}"},
    {"uuid|guid|request id|correlation id|trace id", "{uuid}"},
    {"token|secret|password|api key|signature", "example-{hex}"},
    {"email|mail|email address", emails},
    {"first name|firstname|given name|forename", "Maya|Tomas|Aiko|Omar|Lucia|Noah"},
    {"last name|lastname|family name|surname", "Lind|Weber|Sato|Haddad|Ferrer|Clarke"},
    {"full name|fullname|display name|author|owner|recipient|user name|customer name|person name|"
     "author name|owner name|recipient name|contact name|employee name|member name|people name",
     "Maya Lind|Tomas Weber|Aiko Sato|Omar Haddad|Lucia Ferrer|Noah Clarke"},
    {"username|login|handle|nickname|created by|updated by",
     "mlind|tweber|asato|ohaddad|lferrer|nclarke"},
    {"name|label", "Aurora|Juniper|Meridian|Clover|Atlas|Willow"},
    {"company|organization|organisation|company name|organization name|brand|vendor",
     "Example Trading|Example Works|Example Labs|Example Foods"},
    {"phone|telephone|mobile|fax|phone number|mobile number", phones},
    {"street|address|street address|address line|street name",
     "12 Mill Lane|8 Gartenstrasse|3-4 Sakura Dori|210 Maple Avenue|5 Calle Mayor|77 Harbour Road"},
    {"city|town|locality|city name|citie name", "London|Berlin|Osaka|Toronto|Madrid|Sydney"},
    {"region|province|address state", "England|Berlin|Kansai|Ontario|Madrid|New South Wales"},
    {"country|country name|countrie name", "United Kingdom|Germany|Japan|Canada|Spain|Australia"},
    {"country code", "GB|DE|JP|CA|ES|AU"},
    {"zip|zip code|zipcode|postcode|post code|postal code",
     "N1 9GU|10115|530-0001|M5V 2T6|28013|2000"},
    {"currency|currency code", "GBP|EUR|JPY|CAD|EUR|AUD"},
    {"language|lang|language code", "en|de|ja|en|es|en"},
    {"locale", "en-GB|de-DE|ja-JP|en-CA|es-ES|en-AU"},
    {"timezone|time zone",
     "Europe/London|Europe/Berlin|Asia/Tokyo|America/Toronto|Europe/Madrid|Australia/Sydney"},
    {"url|uri|href|link|website|homepage|self", pages},
    {"image|avatar|photo|picture|thumbnail|icon|logo|image url|avatar url|photo url",
     "https://example.com/images/{n}.png"},
    {"host|hostname|host name|domain", "host{n}.example.com"},
    {"ip|ip address", "192.0.2.10|192.0.2.44|198.51.100.7|203.0.113.25"},
    {"at|time|timestamp|date time|created|updated|modified", "{date}T{time}"},
    {"date|birthday|dob|date of birth", "{date}"},
    {"title|subject|headline", "Getting started|Quarterly review|Spring collection|Release notes"},
    {"description|summary|comment|note|text|body|content|bio|message|detail|reason",
     "Everything arrived on time.|A short note for the team.|Ready for the next review."},
    {"status|state", "active|pending|archived"},
    {"tag|category|categorie|type|kind", "general|featured|seasonal|archive"},
    {"role", "member|admin|viewer"},
    {"slug", "getting-started|quarterly-review|spring-collection|release-notes"},
    {"code|sku|number", "A-100{n}"},
    {"color|colour", "blue|green|amber|red"},
    {"version", "1.4.{n}"},
    {"file|filename|file name", "report-{n}.pdf"},
    {"mime type|media type|content type", "application/pdf|image/png|text/plain"},
    {"price|amount|total|cost|balance", "19.99|42.50|7.25|120.00"},
    {"cache control", "no-cache"},
    {"last modified|expires", "Tue, 14 Jan 2025 09:30:00 GMT"},
    {"content disposition", "attachment; filename=\"report-{n}\""},
    {"allow origin", "*"},
});

constexpr auto numbers = std::to_array<NumberKind>({
    {"id|number|sequence|index|position|rank", 1, 1, UINT32_MAX},
    {"price|amount|total|cost|balance|fee|subtotal", 19.5, 7.25, 40},
    {"cent", 1950, 725, 40},
    {"age", 34, 3, 12},
    {"year", 2025, -1, 20},
    {"month|day|hour|quantity|qty|count", 2, 1, 10},
    {"rating|score|star", 4.5, -0.5, 6},
    {"percent|percentage|progress", 25, 5, 15},
    {"lat|latitude", 51.5, -1.25, 30},
    {"lng|lon|longitude", -0.125, 2.5, 30},
    {"width|height|weight|length|size|gram", 120, 40, 20},
    {"limit|per page|page size", 20},
    {"offset|skip", 0},
    {"page|version|revision", 1},
    {"port", 8080, 1, 10},
    {"at|timestamp|time|created|updated", 1'736'847'000, 86'400, 300},
});

constexpr auto later_times = std::to_array<std::string_view>(
    {" end", " to ", "until", "expir", " due ", "updated", "modified", "closed", "checkout"});

}  // namespace

std::span<const TextKind> texts_by_format() {
    return formats;
}

std::span<const TextKind> texts_by_name() {
    return texts;
}

std::span<const NumberKind> numbers_by_name() {
    return numbers;
}

std::span<const std::string_view> words_of_later_times() {
    return later_times;
}

}  // namespace specgate::inline specs
