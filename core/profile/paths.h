#pragma once

#include "core/base/ids.h"
#include "core/tape/names.h"

#include <optional>
#include <string>
#include <vector>

namespace pathlens {

/// A parent's id is always lower than its children's.
enum class PathId : std::uint32_t {};

enum class StepKind : std::uint8_t {
    Root,   ///< The record itself, or the top of the envelope.
    Named,  ///< An element, attribute or member, or `*` for an item without a name.
    Member, ///< `*`: any member of a map.
    Key,    ///< `@#key`: a map member's name. It shares its nodes with its parent.
    Pair,   ///< `param[@name='Colour']`: the items of a list that carry one name.
};

/// One interpreted path, and the shape that it has in the whole input.
struct Path {
    PathId parent{};
    StepKind kind = StepKind::Root;
    NameId name{};           ///< For Named and Pair.
    std::uint16_t depth = 0; ///< 0 for a root.
    bool inEnvelope = false;
    bool isAttribute = false;
    bool isList = false;              ///< Some parent holds two of it.
    bool isInArray = false;           ///< Some node of it is an item of a JSON array, if only of one.
    bool isMixed = false;             ///< Somewhere it has both text and child elements.
    bool hasValues = false;           ///< Some node of it is no Group.
    bool repeatsOutsideArray = false; ///< In JSON, this means that an object names it twice.
    bool namesPair =
        false; ///< It is, or only leads to, the name or label of the pair above it. Trees and views skip it.
    std::uint32_t nodeCount = 0;
    std::uint32_t parentCount = 0; ///< The parents that hold at least one.
    std::uint32_t minRepeat = 0;   ///< The fewest under a parent that holds any.
    std::uint32_t maxRepeat = 0;   ///< The most under one parent.
    std::optional<PathId> keyPath; ///< For a Member, and the root of records that are members: its `@#key` child.
    std::vector<PathId> children;  ///< In order of first occurrence.

    std::string step;     ///< As a path spells it, escapes included: `Frame`, `@id`, `*`, `param[@name='Colour']`.
    std::string text;     ///< The whole path: `/Frame/Material`, or `/` for a root.
    std::string pairName; ///< For a Pair: `Colour`.
    std::string label;    ///< For a Pair whose items carry a readable label beside their name.
    std::optional<std::string> defaultValue; ///< What a DTD supplies where the attribute is not written.
};

/// Two trees: the paths inside records, which start at the record, and those of the envelope, which start at the
/// document.
class Paths : public IdVector<PathId, Path> {
public:
    static constexpr PathId record{0};
    static constexpr PathId envelope{1};

    [[nodiscard]] IdRange<PathId> ids() const { return IdRange<PathId>(size()); }

    /// The path of that spelling under a root. The leading slash is optional.
    [[nodiscard]] std::optional<PathId> find(std::string_view text, PathId root = record) const;

    /// `root` and all below it, parents first: the order of trees, reports and columns.
    [[nodiscard]] std::vector<PathId> inTreeOrder(PathId root = record) const;

    /// The steps that lead to a path, outermost first, without the root.
    [[nodiscard]] std::vector<PathId> steps(PathId path) const;

    /// Whether `path` is `ancestor` or lies below it.
    [[nodiscard]] bool isWithin(PathId path, PathId ancestor) const;

    /// The innermost list among a path's steps, itself included. With none, the path is single-valued.
    [[nodiscard]] std::optional<PathId> innermostList(PathId path) const;

    /// Must follow any change to the trees, before `inTreeOrder` is asked.
    void settleOrder();

private:
    /// Where a path and all below it lie in `m_order`.
    struct Subtree {
        std::uint32_t first = 0;
        std::uint32_t size = 0;
    };

    std::vector<PathId> m_order;
    IdVector<PathId, Subtree> m_subtrees;
};

} // namespace pathlens
