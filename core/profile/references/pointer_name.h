#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pathlens {

/// The words of a name, each without the ending of a plural, so that `categories` and `category` are the same.
using Noun = std::vector<std::string>;

[[nodiscard]] Noun nounOf(std::string_view name);

/// Whether one is the end of the other, as `category` is of `main category`. `customer group` is no `product group`.
[[nodiscard]] bool areAkin(const Noun& one, const Noun& other);

/// Whether a noun says nothing of what a thing is: `item`, `entry`, or no word at all.
[[nodiscard]] bool isGeneric(const Noun& noun);

/// A name, read as that of an id.
struct PointerName {
    Noun subject;           ///< Whose id it is: `category` for `categoryId`, and nothing for `id`.
    std::string form;       ///< The word that makes it an id: `id`, `ref`, `code`. Empty for `country`.
    bool isPlural = false;  ///< `comments`, which may well be a count.
    bool namesKin = false;  ///< It names another of the same kind: `parentId`, `cloneof`.
    bool isPointer = false; ///< Its form says that the id is another's: `ref`, `href`.
};

[[nodiscard]] PointerName readPointerName(std::string_view name);

} // namespace pathlens
