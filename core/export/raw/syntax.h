#pragma once

#include "core/tape/tape.h"

#include <fmt/format.h>

#include <variant>

namespace pathlens {

/// Functions on a text, `{0}`.
struct TextPatterns {
    std::string_view trim;     ///< Without outer spaces, tabs and line breaks.
    std::string_view isNumber; ///< A number in the standard spelling, without leading zeros or a plus.
    std::string_view substring = "SUBSTR({0}, {1}, {2})";
    std::string_view comparable = "{0}"; ///< In a form that compares by code points.
    /// NULL for the empty text. Some targets take a text of spaces for equal to it.
    std::string_view unlessEmpty = "NULLIF({0}, '')";
};

/// Functions that go through a parsed document one node at a time. `{0}` is a node or a list of nodes. `{2}`, where
/// it is not said otherwise, is a name that the pattern may use for itself.
struct TreePatterns {
    std::string_view step;     ///< What a plain key adds to a path from `$`. Empty for a target without paths.
    std::string_view get;      ///< The node at the path `{1}`.
    std::string_view text;     ///< The text of the scalar at the path `{1}`, or of the node itself without `step`.
    std::string_view member;   ///< The member with the key `{1}`. Without it, the key is searched among `entries`.
    std::string_view isScalar; ///< Empty if `text` is NULL for arrays and objects.
    std::string_view isArray;
    std::string_view list;    ///< An array's items, or a list of one for any other node.
    std::string_view item;    ///< A list's item at `{1}`, counted from 0.
    std::string_view first;   ///< A list's first item for which `{1}` holds.
    std::string_view tested;  ///< That item, within the condition.
    std::string_view entries; ///< A list with an object {"k": key, "v": node} for each member.
    std::string_view row;     ///< The item of `DocumentSyntax::rows`.
    std::string_view jsonNull;
    std::string_view batch;    ///< For a target that parses anew in each call: the nodes at the paths `{1}`, from 1.
    std::string_view element;  ///< For a tree of XML elements: the first child with the tag `{1}`.
    std::string_view elements; ///< The list of all those children.
    std::string_view textKey = "#text";
    bool needsLiteralPaths = false; ///< A path must be one plain literal, which the scripts have only for ASCII.
    bool searchesColumns = false;   ///< `first` takes a list only as a column.
    bool nestsSubqueries = true;    ///< If not, `member`, `first` and `entries` take one only as a column.
    /// Ends a stage whose texts the target would otherwise read anew for each row of a later join.
    std::string_view barrier;
    std::string_view object;     ///< For a target without `entries`: a node as `memberRows` needs it.
    std::string_view memberRows; ///< Joins a row `i`, with its key `i_key`, for each member of the column `{0}`.
};

/// Functions that take an XPath, `{1}`, from the root element of the document `{0}`.
struct XPathPatterns {
    std::string_view self;  ///< How a path starts.
    std::string_view text;  ///< The text at a path. Without it, `batch` reads all of a row's texts.
    std::string_view batch; ///< An outer join to the columns `{1}`. `{2}` declares the namespaces.
    std::string_view row;   ///< The item of `DocumentSyntax::rows`, as a document.
    std::string_view isNotBlank = "normalize-space()"; ///< Tells text from the space between two elements.
    bool isXQuery = false; ///< A path declares its own namespaces, and its literals take character references.
};

/// What a target's parser does not hand on as it was written.
struct ParserLosses {
    std::uint32_t exactDigits = 0; ///< If it respells JSON numbers: how many digits it keeps.
    bool sortsKeys = false;
    bool dropsEmptyText = false;
    bool trimsText = false;
    std::uint32_t longestText = 0; ///< In bytes, if there is a limit.
};

/// How one target reads one format.
struct DocumentSyntax {
    std::string_view target;
    Format format = Format::Json;
    std::string_view columnType; ///< Empty for the dialect's text type.
    std::string_view open;       ///< The root node of the column `{0}`. `{1}` is Spark's schema for the documents.
    std::string_view openJoin;   ///< A join that `open` refers to.
    /// Joins a row `i` for each item of the list `{0}`, or of the XPath `{2}` with the namespaces `{3}` in the document
    /// `{0}`. `{1}` is `inner` or `outer`.
    std::string_view rows;
    std::string_view inner = "JOIN";
    std::string_view outer = "LEFT JOIN";
    std::string_view ordinal; ///< Of `i`, from 1. `{0}` is the last step of an XPath, and `{1}` declares namespaces.
    TextPatterns texts;
    std::variant<TreePatterns, XPathPatterns> nodes;
    ParserLosses losses;
    bool escapesBlankText = false;         ///< Its XML parser keeps a text of white space only as character references.
    const DocumentSyntax* exact = nullptr; ///< A slower way without `losses`, for the views that need it.
};

/// Null if the target has no functions for the format.
[[nodiscard]] const DocumentSyntax* findSyntax(std::string_view target, Format format);

/// Fills in a pattern's `{0}`, `{1}` and so on.
[[nodiscard]] std::string filled(std::string_view pattern, const auto&... arguments)
{
    return fmt::format(fmt::runtime(pattern), arguments...);
}

} // namespace pathlens
