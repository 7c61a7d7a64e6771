#pragma once

#include "core/filter/filter.h"

#include <functional>

// Sentences whose numbers and names know what they stand for, so that a window or a page can lead there.
namespace pathlens {

struct Destination {
    enum class Shows : std::uint8_t { Records, Attributes, Problems };

    Shows shows = Shows::Records;
    Filter records; ///< For Records: which of those of `type`.
    TypeId type = allTypes;
    std::optional<PathId> path;
};

/// Plain text, which may come from the data.
struct Phrase {
    std::string text;
    std::optional<Destination> destination;
};

struct Sentence {
    std::vector<Phrase> phrases;

    Sentence& operator<<(std::string_view text);
    Sentence& operator<<(Phrase phrase);
    Sentence& operator<<(const Sentence& clause);

    [[nodiscard]] std::string text() const;

    /// Each phrase is escaped. `wrap` gives the markup for one that has a destination, from its escaped text.
    [[nodiscard]] std::string
    html(const std::function<std::string(const std::string&, const Destination&)>& wrap) const;
};

struct Paragraph {
    std::string subject; ///< A word or two, for a heading.
    std::vector<Sentence> sentences;

    /// Starts a further sentence.
    Sentence& add() { return sentences.emplace_back(); }
};

/// "a", "a and b", "a, b and c".
[[nodiscard]] Sentence enumerated(const std::vector<Sentence>& clauses);

/// For words of the program's own.
[[nodiscard]] std::string capitalized(std::string_view text);

/// Safe between tags, and in an attribute within double quotes.
[[nodiscard]] std::string htmlText(std::string_view text);

} // namespace pathlens
