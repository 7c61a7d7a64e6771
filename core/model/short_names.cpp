#include "core/model/short_names.h"

#include "core/base/text.h"
#include "core/profile/paths/name_hints.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <optional>
#include <tuple>

namespace pathlens {
namespace {

using NameWords = std::vector<NameRequest::Word>;

/// An abbreviation cuts each piece of a word to so many letters: the more that fit, the better.
constexpr std::size_t longestPiece = 16;
constexpr std::size_t shortestPiece = 3;

/// The last word stays whole until the pieces of the others are this short.
constexpr std::size_t shortestPieceBeforeLeaf = 4;

/// Of a very deep path, only so many words at each end are weighed. To weigh all would take the cube of its depth.
constexpr std::ptrdiff_t mostWordsAtEnd = 16;

constexpr std::string_view attributeSuffix = "_attr";

std::size_t lengthOf(const NameWords& words)
{
    std::size_t length = 0;
    for (const NameRequest::Word& word : words)
        length += word.text.size() + 1;
    return words.empty() ? 0 : length - 1 + (isDigit(words.front().text[0]) ? 2 : 0);
}

/// `tradeitemtype` from `tradeItemType`, with three letters: `traitetyp`. Digits stay.
std::string abbreviated(const NameRequest::Word& word, std::size_t letters)
{
    std::vector<bool> startsPiece(word.text.size(), false);
    std::size_t from = 0;
    for (const std::string& piece : wordsOf(word.source)) {
        if (const std::size_t at = word.text.find(piece, from); at != std::string::npos) {
            startsPiece[at] = true;
            from = at + piece.size();
        }
    }
    std::string text;
    std::size_t run = 0;
    for (std::size_t at = 0; at < word.text.size(); ++at) {
        const char c = word.text[at];
        run = c == '_' || isDigit(c) ? 0 : startsPiece[at] ? 1 : run + 1;
        if (run <= letters)
            text += c;
    }
    return text;
}

/// Knows which requests would have one name if only their last and their pinned words were kept: they are rivals.
class Rivals {
public:
    void add(const NameWords& words)
    {
        for (const Mark& mark : marksOf(words))
            m_holders[mark].push_back(m_count);
        ++m_count;
    }

    /// The last word, the pinned ones, and few others that no rival has all of. The rarest go first.
    [[nodiscard]] std::vector<bool> tellingWords(const NameWords& words) const
    {
        const std::vector<Mark> marks = marksOf(words);
        std::vector<bool> keeps(words.size());
        for (std::size_t at = 0; at < words.size(); ++at)
            keeps[at] = isCore(words, at);
        const Holders* left = &m_holders.at(marks.back());
        Holders fewer;
        while (left->size() > 1) {
            const std::optional<std::size_t> rarest = rarestAmong(*left, marks);
            if (!rarest)
                break;
            for (std::size_t at = 0; at <= *rarest; ++at)
                keeps[at] = keeps[at] || words[at].text == words[*rarest].text;
            fewer = common(*left, m_holders.at(marks[*rarest]));
            left = &fewer;
        }
        return keeps;
    }

private:
    /// The words that rivals share, one word, and how often that has come before in the same name.
    using Mark = std::tuple<std::string, std::string_view, std::size_t>;
    using Holders = std::vector<std::size_t>; ///< Requests, in the order in which they were added.

    static bool isCore(const NameWords& words, std::size_t at) { return words[at].isPinned || at + 1 == words.size(); }

    /// All rivals have the last one.
    static std::vector<Mark> marksOf(const NameWords& words)
    {
        std::string core;
        for (std::size_t at = 0; at < words.size(); ++at)
            core += isCore(words, at) ? words[at].text + ' ' : "";
        absl::flat_hash_map<std::string_view, std::size_t> uses;
        std::vector<Mark> marks;
        for (const NameRequest::Word& word : std::span(words).first(words.size() - 1))
            marks.emplace_back(core, word.text, uses[word.text]++);
        marks.emplace_back(core, "", 0);
        return marks;
    }

    static Holders common(const Holders& one, const Holders& other)
    {
        const bool isFewer = one.size() < other.size();
        Holders both;
        std::ranges::copy_if(isFewer ? one : other, std::back_inserter(both),
                             [&](std::size_t id) { return std::ranges::binary_search(isFewer ? other : one, id); });
        return both;
    }

    /// The word that fewest of some requests have, and the later of two. None if all have each.
    [[nodiscard]] std::optional<std::size_t> rarestAmong(const Holders& left, const std::vector<Mark>& marks) const
    {
        const bool areAll = &left == &m_holders.at(marks.back());
        std::optional<std::size_t> rarest;
        std::size_t fewest = left.size();
        for (std::size_t at = marks.size(); at-- > 0;) {
            const Holders& holders = m_holders.at(marks[at]);
            if (const std::size_t count = areAll ? holders.size() : common(left, holders).size(); count < fewest) {
                fewest = count;
                rarest = at;
            }
        }
        return rarest;
    }

    absl::flat_hash_map<Mark, Holders> m_holders;
    std::size_t m_count = 0;
};

class Shortener {
public:
    Shortener(const NameWords& words, std::size_t wholeWords, std::size_t room)
        : m_words(&words), m_wholeWords(wholeWords), m_room(room)
    {
    }

    [[nodiscard]] std::string name(std::vector<bool> keeps) const
    {
        addParent(keeps);
        return joinWords(squeezed(kept(keeps))).substr(0, m_room);
    }

private:
    [[nodiscard]] NameWords kept(const std::vector<bool>& keeps) const
    {
        NameWords words;
        for (std::size_t at = 0; at < keeps.size(); ++at) {
            if (keeps[at])
                words.push_back((*m_words)[at]);
        }
        return words;
    }

    /// A last word says little if it stands alone, or is as plain as `code`. If both, its parent may cost letters.
    void addParent(std::vector<bool>& keeps) const
    {
        const NameRequest::Word& leaf = m_words->back();
        if (keeps.size() < m_wholeWords + 2 || leaf.isPinned || keeps[keeps.size() - 2])
            return;
        const bool isAlone = kept(keeps).size() == m_wholeWords + 1;
        const bool isPlain = wordsOf(leaf.source).size() <= 1;
        keeps[keeps.size() - 2] = isAlone || isPlain;
        if (lengthOf(kept(keeps)) > m_room)
            keeps[keeps.size() - 2] = isAlone && isPlain;
    }

    [[nodiscard]] NameWords squeezed(const NameWords& whole) const
    {
        NameWords words = whole;
        const auto cut = [&](std::size_t end, std::size_t letters) {
            // The longest word gives way first, and no more of them than must.
            std::vector<std::size_t> order;
            for (std::size_t at = m_wholeWords; at < end; ++at)
                order.push_back(at);
            std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return words[at].text.size(); });
            for (const std::size_t at : order) {
                if (lengthOf(words) > m_room)
                    words[at].text = std::min(words[at].text, abbreviated(whole[at], letters), isShorter);
            }
        };
        for (std::size_t letters = longestPiece; letters >= shortestPieceBeforeLeaf; --letters)
            cut(words.size() - 1, letters);
        for (std::size_t letters = longestPiece; letters >= shortestPiece; --letters)
            cut(words.size(), letters);
        // Past that, the words in the middle go.
        while (lengthOf(words) > m_room && words.size() > m_wholeWords + 2)
            words.erase(words.begin() + static_cast<std::ptrdiff_t>((m_wholeWords + words.size() - 1) / 2));
        return words;
    }

    static bool isShorter(const std::string& one, const std::string& other) { return one.size() < other.size(); }

    const NameWords* m_words;
    std::size_t m_wholeWords;
    std::size_t m_room;
};

NameWords endsOf(const NameWords& words)
{
    if (std::ssize(words) <= 2 * mostWordsAtEnd)
        return words;
    NameWords ends(words.begin(), words.begin() + mostWordsAtEnd);
    ends.insert(ends.end(), words.end() - mostWordsAtEnd, words.end());
    return ends;
}

} // namespace

void addShortNames(std::span<NameRequest> requests, std::size_t wholeWords)
{
    const auto isLong = [](const NameRequest& request) {
        return std::max(lengthOf(request.words), lengthOf(request.fullWords)) > maxNameBytes;
    };
    if (std::ranges::none_of(requests, isLong))
        return;
    Rivals rivals;
    Rivals fullRivals;
    // The rivals refer to these, so they must not move.
    std::vector<std::pair<NameWords, NameWords>> weighed(requests.size());
    for (std::size_t at = 0; at < requests.size(); ++at) {
        const NameRequest& request = requests[at];
        weighed[at] = {endsOf(request.words), endsOf(request.fullWords.empty() ? request.words : request.fullWords)};
        rivals.add(weighed[at].first);
        fullRivals.add(weighed[at].second);
    }
    for (std::size_t at = 0; at < requests.size(); ++at) {
        NameRequest& request = requests[at];
        if (!isLong(request))
            continue;
        const auto& [words, full] = weighed[at];
        const std::vector<bool> telling = rivals.tellingWords(words);
        const bool fits = lengthOf(request.words) <= maxNameBytes;
        const Shortener shortener(words, wholeWords, maxNameBytes);
        const Shortener beforeSuffix(words, wholeWords, maxNameBytes - attributeSuffix.size());
        request.shortNames = {fits ? "" : shortener.name(telling),
                              Shortener(full, wholeWords, maxNameBytes).name(fullRivals.tellingWords(full)),
                              request.isAttribute && !fits ? beforeSuffix.name(telling).append(attributeSuffix) : "",
                              fits ? "" : shortener.name(std::vector(words.size(), true))};
    }
}

} // namespace pathlens
