#pragma once

#include <cstddef>

/// What it takes for a list to be read as pairs.
namespace pathlens::pairs {

/// An item with more paths below it, or with more fields that most items have, is a thing and no pair.
inline constexpr std::size_t mostItemPaths = 80;
inline constexpr int mostFields = 10;
/// An element that never repeats is a pair only with as little as a name, a label, a value and a unit.
inline constexpr std::size_t mostPathsOfLoneItem = 4;
/// More fields without a role describe a thing. An element whose text is its value may have one more attribute.
inline constexpr std::size_t mostOthers = 2;
/// Names that do not recur make new paths for each item. This leaves room under the limit of a million paths.
inline constexpr std::size_t mostFoldedPaths = 400'000;
/// A longer text is a description. A name may still be a long URI.
inline constexpr std::size_t longestName = 250;

/// A header sets a few parameters. A longer list that comes once is a table.
inline constexpr std::size_t mostHeaderNames = 30;
/// More names that recur in the envelope are a table that each file repeats.
inline constexpr std::size_t mostEnvelopeNames = 200;

// Shares of the items that have a field.

inline constexpr double namedShare = 0.9;    ///< A name may be missing by accident.
inline constexpr double labelledShare = 0.8; ///< A label is missing more often, since nothing depends on it.
inline constexpr double usualShare = 0.5;    ///< Most items. Enough for a language, since the default goes unsaid.
inline constexpr double notableShare = 0.2;  ///< A rarer field is an annotation, and decides nothing.

/// Languages name the items only where parents have clearly more than one each.
inline constexpr double translatedParents = 0.9;

// Shares of the items in which a field is what it was when their name came last.

inline constexpr double steady = 0.9; ///< A label or unit follows the name, but for rewordings.
inline constexpr double fixed = 0.99; ///< A value that follows the name this closely is what the name refers to.

// Items for each name.

inline constexpr double recurring = 1.5;           ///< Attributes come again in other parents, and ids do not.
inline constexpr std::size_t recurringAsGroup = 2; ///< A group of pairs has no value as further evidence.
inline constexpr std::size_t recurringToOffer = 4; ///< An offer rests on little else.

/// With fewer parents or items, names have had no chance to recur.
inline constexpr std::size_t fewParents = 5;
inline constexpr std::size_t fewItems = 200;

// Shares of the names that come once in their parent. The less the words say, the more the data must.

inline constexpr double uniqueInPairList = 0.1;   ///< The list is called `params`, and a name may have many values.
inline constexpr double uniqueAsGroup = 0.25;     ///< The items hold pairs, and such blocks repeat.
inline constexpr double uniqueAsName = 0.5;       ///< The field is called `name` or `key`.
inline constexpr double uniqueAsCode = 0.6;       ///< It is called `type` or `code`, which things have too.
inline constexpr double uniqueToOffer = 0.7;      ///< A wrong offer costs only a line.
inline constexpr double uniqueWithoutHint = 0.8;  ///< No word speaks for pairs.
inline constexpr double uniqueAmongOthers = 0.95; ///< A code whose items have further fields, as things do.

} // namespace pathlens::pairs
