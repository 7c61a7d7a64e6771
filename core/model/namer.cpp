#include "core/model/namer.h"

#include "core/base/cancel_scope.h"
#include "core/base/error.h"
#include "core/base/escaped_name.h"
#include "core/base/text.h"

#include <QCryptographicHash>
#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <unicode/translit.h>

#include <mutex>
#include <numeric>

namespace pathlens {
namespace {

using Words = std::vector<NameRequest::Word>;

constexpr std::size_t hashDigits = 8;
constexpr std::size_t firstShortenedLevel = 3;

/// A name that is too long is tried with each of its nearest ancestors. Trying all would take the cube of the depth.
constexpr std::size_t mostTriedAncestors = 24;

std::unique_ptr<icu::Transliterator> makeTransliterator(const char* rules)
{
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::Transliterator> made(icu::Transliterator::createInstance(rules, UTRANS_FORWARD, status));
    if (!made)
        throw Error(fmt::format("ICU cannot transliterate names: {}", u_errorName(status)), "Reinstall ICU");
    return made;
}

std::string transliterated(std::string_view text)
{
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    icu::UnicodeString units = icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
    static const auto fromLatin = makeTransliterator("de-ASCII");
    fromLatin->transliterate(units);
    // The rules for other scripts are slow to load, and most catalogs never need them.
    const auto isForeignLetter = [](char16_t unit) { return unit > 0x7F && QChar::isLetter(unit); };
    if (std::any_of(units.getBuffer(), units.getBuffer() + units.length(), isForeignLetter)) {
        static const auto fromAny = makeTransliterator("Any-Latin; Latin-ASCII");
        fromAny->transliterate(units);
    }
    std::string ascii;
    return units.toUTF8String(ascii);
}

template <typename Keep>
std::string joinSome(const Words& words, const Keep& keeps)
{
    std::string name;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (!words[at].text.empty() && (words[at].isPinned || keeps(at)))
            name.append(name.empty() ? "" : "_").append(words[at].text);
    }
    if (name.empty())
        return "field";
    return isDigit(name.front()) ? "c_" + name : name;
}

/// The names to try, best first. The same level has the same kind of name in every request, or none.
std::vector<std::string> candidatesOf(const NameRequest& request)
{
    const Words& words = request.words;
    const std::string natural = joinWords(words);
    std::vector<std::string> names{natural, request.fullWords.empty() ? natural : joinWords(request.fullWords),
                                   request.isAttribute ? natural + "_attr" : ""};
    if (!request.shortNames.empty()) {
        names.insert(names.end(), request.shortNames.begin(), request.shortNames.end());
    } else if (natural.size() > maxNameBytes) {
        const std::size_t leaf = words.size() - 1;
        const auto withAncestor = [&](std::size_t ancestor) {
            return joinSome(words, [&](std::size_t at) { return at == leaf || at == ancestor; });
        };
        names.push_back(withAncestor(leaf).substr(0, maxNameBytes));
        for (std::size_t ancestor = leaf; ancestor-- > leaf - std::min(leaf, mostTriedAncestors);)
            names.push_back(withAncestor(ancestor));
        for (std::size_t first = leaf; first-- > 0 && (first + 1 == leaf || names.back().size() <= maxNameBytes);)
            names.push_back(joinSome(words, [&](std::size_t at) { return at >= first; }));
        if (const Words& full = request.fullWords; !full.empty())
            names.push_back(joinSome(full, [&](std::size_t at) { return at + 1 == full.size(); }));
    }
    return names;
}

std::string hashSuffix(std::string_view identity)
{
    const QByteArray hash = QCryptographicHash::hash(QByteArrayView(identity), QCryptographicHash::Sha1);
    return "_" + hash.toHex().toStdString().substr(0, hashDigits);
}

} // namespace

std::string joinWords(const Words& words)
{
    cancellationPoint();
    return joinSome(words, [](std::size_t) { return true; });
}

std::string sqlWord(std::string_view text)
{
    cancellationPoint();
    const std::optional<std::string> unescaped = unescapedName(text);
    if (unescaped)
        text = *unescaped;
    std::string ascii;
    if (std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) > 0x7F; }))
        text = ascii = transliterated(text);
    std::string word;
    bool hasGap = false;
    for (const char c : text) {
        const char small = absl::ascii_tolower(static_cast<unsigned char>(c));
        if (!absl::ascii_isalnum(static_cast<unsigned char>(c))) {
            hasGap = !word.empty();
            continue;
        }
        if (std::exchange(hasGap, false))
            word += '_';
        word += small;
    }
    return word;
}

std::vector<std::string> Namer::name(std::span<const NameRequest> requests)
{
    struct Demand {
        std::size_t all = 0;
        std::size_t verbatim = 0;
    };
    std::vector<std::vector<std::string>> candidates;
    std::ranges::transform(requests, std::back_inserter(candidates), candidatesOf);
    std::vector<std::string> names(requests.size());
    std::vector<std::size_t> waiting(requests.size());
    std::iota(waiting.begin(), waiting.end(), 0);

    for (std::size_t level = 0; !waiting.empty(); ++level) {
        absl::flat_hash_map<std::string_view, Demand> demands;
        for (const std::size_t at : waiting) {
            Demand& demand = demands[candidates[at][level]];
            ++demand.all;
            demand.verbatim += requests[at].isVerbatim ? 1 : 0;
        }
        std::erase_if(waiting, [&](std::size_t at) {
            const std::string& name = candidates[at][level];
            const Demand& demand = demands[name];
            const bool wins =
                demand.all == 1 || (level < firstShortenedLevel && requests[at].isVerbatim && demand.verbatim == 1);
            if (wins && !name.empty() && name.size() <= maxNameBytes && m_taken.insert(name).second)
                names[at] = name;
            return !names[at].empty() || level + 1 == candidates[at].size();
        });
    }

    for (std::size_t at = 0; at < names.size(); ++at) {
        if (names[at].empty())
            waiting.push_back(at);
    }
    std::ranges::sort(waiting, {}, [&](std::size_t at) { return std::string_view(requests[at].identity); });
    absl::flat_hash_map<std::string_view, std::size_t> uses;
    for (const std::size_t at : waiting) {
        const std::string& natural = candidates[at].front();
        names[at] = natural.size() <= maxNameBytes
                        ? claim(natural, {}, ++uses[natural])
                        : claim(candidates[at][firstShortenedLevel], hashSuffix(requests[at].identity));
    }
    return names;
}

std::string Namer::claim(std::string_view name, std::string_view suffix, std::size_t firstNumber)
{
    const std::string start = joinWords({{std::string(name)}});
    for (std::size_t number = firstNumber;; ++number) {
        const std::string end = number == 1 ? std::string(suffix) : fmt::format("{}_{}", suffix, number);
        std::string whole = start.substr(0, maxNameBytes - end.size()) + end;
        if (m_taken.insert(whole).second)
            return whole;
    }
}

} // namespace pathlens
