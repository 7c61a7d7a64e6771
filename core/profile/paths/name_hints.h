#pragma once

#include "core/profile/paths/path_index.h"

namespace pathlens {

/// What a path's name suggests. Names only tip the scales: the data must agree.
struct NameHints {
    bool isTag = false;          ///< `type`, `kind`, `productCategory`: it says what something is.
    bool isKind = false;         ///< A tag that is no mere category: `type`, `kind`, `itemClass`.
    bool isGrouping = false;     ///< A tag, or `group`, `family`, `form`: it sorts things into classes.
    bool isState = false;        ///< `status`, `outcome`: it says where something stands, not what it is.
    bool isCode = false;         ///< A tag, or `status`, `role`, `code`: one of a fixed set of values.
    bool isIdentifier = false;   ///< `id`, `sku`, `PMID`, `RecordReference`.
    bool isName = false;         ///< `name`, `title`, `label`.
    bool isLabel = false;        ///< A name, or `description`, `display`.
    bool isValue = false;        ///< `value`, `content`: it has no meaning of its own.
    bool isPair = false;         ///< `param`, `feature`, `property`.
    bool namesAttribute = false; ///< `name`, `key`, `attribute`: what the name in a pair is called.
    bool isBookkeeping = false;  ///< `order`, `sequence`, `id`: it places an item, and does not describe it.
    bool isUnit = false;         ///< `unit`, `currency`.
    bool isLanguage = false;
    bool isCount = false;
    bool isHeader = false; ///< `header`, `metadata`.
    bool isRecord = false; ///< `item`, `entry`, `row`, `product`: it is one of many.
    bool isResult = false; ///< The same or their plurals, or `data`, `results`: it is what a document delivers.
    bool isPlain = false;  ///< The name is one word, so it speaks of its parent and of nothing else.
};

[[nodiscard]] NameHints hintsOf(std::string_view name);

/// The hints of a path's last step. The value of a pair goes by the pair's label or name.
[[nodiscard]] NameHints hintsOf(const Paths& paths, const Names& names, PathId path);

[[nodiscard]] inline NameHints hintsOf(const PathIndex& pathIndex, PathId path)
{
    return hintsOf(pathIndex.paths(), pathIndex.tape().names(), path);
}

/// Whether a name says what kind of thing a record is: `type`, `product_type`, or `BikeKind` in a `Bike`, but not
/// `payment_type`.
[[nodiscard]] bool namesKindOf(std::string_view name, std::string_view recordName);

/// A name's words in lower case: "product", "id", "type" for `ProductIDType`.
[[nodiscard]] std::vector<std::string> wordsOf(std::string_view name);

} // namespace pathlens
