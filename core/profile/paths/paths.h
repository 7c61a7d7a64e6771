#pragma once

#include "core/base/arena.h"
#include "core/base/ids.h"
#include "core/tape/names.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pathlens {

/// After the two roots come the record's paths and then the envelope's, each in tree order. So a walk over a tree is
/// one over memory, and a parent's id is lower than its children's.
enum class PathId : std::uint32_t {};

enum class StepKind : std::uint8_t {
    Root,   ///< The record itself, or the top of the envelope.
    Named,  ///< An element, attribute or member, or `*` for an item without a name.
    Member, ///< `*`: any member of a map.
    Key,    ///< `@#key`: a map member's name. It shares its nodes with its parent.
    Pair,   ///< `param[@name='Colour']`: the items of a list that carry one name.
};

/// One interpreted path, and the shape that it has in the whole input. Its views last as long as its `Paths` and its
/// tape.
struct Path {
    PathId parent{};
    NameId name{};           ///< For Named and Pair.
    std::uint16_t depth = 0; ///< 0 for a root.
    StepKind kind = StepKind::Root;
    bool inEnvelope = false;
    bool isAttribute = false;
    bool isList = false;              ///< Some parent holds two of it.
    bool isInArray = false;           ///< Some node of it is an item of a JSON array, if only of one.
    bool isMixed = false;             ///< Somewhere it has both text and child elements.
    bool hasValues = false;           ///< Some node of it is no Group.
    bool repeatsOutsideArray = false; ///< In JSON, this means that an object names it twice.
    /// It is, or only leads to, what tells the pair above it from others: its name, label or bookkeeping. Trees and
    /// views skip it.
    bool namesPair = false;
    bool isBookkeeping = false; ///< An id or position of the pair above it, which only the long view shows.
    std::uint32_t nodeCount = 0;
    std::uint32_t parentCount = 0;    ///< The parents that hold at least one.
    std::uint32_t minRepeat = 0;      ///< The fewest under a parent that holds any.
    std::uint32_t maxRepeat = 0;      ///< The most under one parent.
    std::span<const PathId> children; ///< In order of first occurrence.
    std::optional<PathId> keyPath;    ///< For a Member, and the root of records that are members: its `@#key` child.

    std::string_view step;     ///< As a path spells it, escapes included: `Frame`, `@id`, `*`, `param[@name='Colour']`.
    std::string_view text;     ///< The whole path: `/Frame/Material`, or `/` for a root.
    std::string_view pairName; ///< For a Pair: `Colour`.
    std::string_view label;    ///< A Pair's readable label beside its name, or a name with `_x0020_` spelled out.
    const std::string* defaultValue = nullptr; ///< What a DTD supplies where the attribute is not written.
};

/// How many paths are worth a task of `parallelRanges`, where each needs only a look.
inline constexpr std::size_t pathsInTask = 2'000;

/// Where a path and all below it lie, when trees are listed parents first and one after another.
struct Subtree {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
};

/// Each path's parent comes before it, or is the path itself for the top of a tree. Siblings keep their order.
[[nodiscard]] IdVector<PathId, Subtree> layOutTrees(const IdVector<PathId, PathId>& parents);

/// Two trees: the paths inside records, which start at the record, and those of the envelope, which start at the
/// document.
class Paths {
public:
    static constexpr PathId record{0};
    static constexpr PathId envelope{1};

    /// What `Path::step` and `Path::text` point into.
    using Texts = std::shared_ptr<const std::vector<Arena<char>>>;

    Paths() = default;

    /// Gives the paths their children. Those in `takenOut` keep their ids, but are no longer among their parents'.
    explicit Paths(Array<Path> paths, Texts texts = {}, std::span<const PathId> takenOut = {});

    /// A copy, in which these paths and all below them have left the trees.
    [[nodiscard]] Paths without(std::span<const PathId> unwanted) const;

    [[nodiscard]] std::size_t size() const { return m_paths.size(); }
    [[nodiscard]] IdRange<PathId> ids() const { return IdRange<PathId>(size()); }
    [[nodiscard]] Path& operator[](PathId id) { return m_paths[indexOf(id)]; }
    [[nodiscard]] const Path& operator[](PathId id) const { return m_paths[indexOf(id)]; }
    [[nodiscard]] const Path* begin() const { return m_paths.begin(); }
    [[nodiscard]] const Path* end() const { return m_paths.end(); }

    [[nodiscard]] const Texts& texts() const { return m_texts; }
    void setTexts(Texts texts) { m_texts = std::move(texts); }

    /// The path of that spelling under a root. The leading slash is optional.
    [[nodiscard]] std::optional<PathId> find(std::string_view text, PathId root = record) const;

    /// `root` and all below it, parents first: the order of trees, reports and columns.
    [[nodiscard]] std::span<const PathId> inTreeOrder(PathId root = record) const
    {
        return {m_order.data() + m_subtrees[root].first, m_subtrees[root].size};
    }

    /// The steps that lead to a path, outermost first, without the root.
    [[nodiscard]] std::vector<PathId> steps(PathId path) const;

    /// Whether `path` is `ancestor` or lies below it.
    [[nodiscard]] bool isWithin(PathId path, PathId ancestor) const;

    /// The innermost list among a path's steps, itself included. With none, the path is single-valued.
    [[nodiscard]] std::optional<PathId> innermostList(PathId path) const;

private:
    Array<Path> m_paths;
    Array<PathId> m_children;
    Texts m_texts;
    std::vector<PathId> m_takenOut;
    std::vector<PathId> m_order;
    IdVector<PathId, Subtree> m_subtrees;
};

} // namespace pathlens
