#pragma once

#include "core/profile/counts/profile.h"

#include <deque>
#include <set>

namespace pathlens {

struct RawShape;

/// Picks among the items of a fold by their name.
struct NameTest {
    std::vector<std::string> spellings; ///< The name as it is written, which may be with white space around it.
    bool allowsAbsent = false;
};

/// One move from a node to its children.
struct RawStep {
    const RawShape* shape = nullptr;
    const NameTest* test = nullptr;
    std::uint32_t ordinal = 1;    ///< Which of the children to take, unless they all become rows.
    std::string_view whenSeveral; ///< Unless empty, the message with which a query fails where a second child fits.
};

using Steps = std::vector<RawStep>;

/// What the documents hold under one route of names. The paths of a fold's pairs share one.
struct RawShape {
    Name name;
    bool isRoot = false;
    bool isMember = false; ///< Any member of a map.
    bool isKey = false;    ///< The name of such a member, or of the root.
    std::vector<PathId> paths;
    std::map<NameId, const RawShape*> children;
    Steps toName;                      ///< For a fold of pairs: the way from an item to its name.
    std::set<std::string> numberNames; ///< The fold's names that are JSON numbers, other than short integers.
    std::optional<std::pair<std::string, std::string>> twinNames; ///< One of those, and another name of equal value.

    std::uint64_t nodes = 0;
    bool repeats = false;
    bool isMixed = false;
    bool hasArrays = false;        ///< JSON has it as an array somewhere, as it does a key that comes twice.
    bool hasLoneNodes = false;     ///< And somewhere without one.
    bool hasNonArrays = false;     ///< Some node is no array within an array.
    bool isInArrays = false;       ///< For an item without a name: each node of its parent's shape is an array.
    bool hasScatteredKeys = false; ///< A map has a key again after another.
    bool keepsLayout = false;      ///< Some node lies under `xml:space="preserve"`.
    bool dropsLayout = false;      ///< Some node does not.
    bool hasInnerText = false;     ///< A node has both text and attributes or children.
    bool hasPaddedText = false;    ///< A text has white space at one end.
    bool hasExponents = false;     ///< A JSON number has one.
    bool sharesKey = false;        ///< A sibling of another namespace has the same prefix and local name.
    std::uint8_t kinds = 0;        ///< One bit for each Kind.

    [[nodiscard]] bool has(Kind kind) const { return (kinds >> static_cast<unsigned>(kind) & 1U) != 0; }

    /// Whether some node is more than a scalar, and yet has no text.
    [[nodiscard]] bool hasContainers() const
    {
        return has(Kind::Group) || has(Kind::EmptyList) || has(Kind::EmptyGroup);
    }

    /// As xmltodict spells it: `@xml:lang`.
    [[nodiscard]] std::string key() const;
};

/// The shapes that a query goes through.
struct ShapesRead {
    std::set<const RawShape*> shapes;
    bool mayAllRepeat = false; ///< Also the elements that do not in the input.
};

/// What Spark's from_xml needs to know of an element. It passes over the children that are not read.
[[nodiscard]] std::string sparkSchema(const RawShape& shape, const ShapesRead& read);

/// The shapes of all paths inside records.
class Shapes {
public:
    explicit Shapes(const Profile& profile);
    Shapes(const Shapes&) = delete;
    Shapes& operator=(const Shapes&) = delete;

    [[nodiscard]] const RawShape& operator[](PathId path) const { return *m_shapeOf[path]; }
    [[nodiscard]] const std::deque<RawShape>& all() const { return m_shapes; }

    /// The way to a path from the record, with a test on each step of a fold.
    [[nodiscard]] Steps stepsTo(PathId path) const;

private:
    void add(PathId id);
    void measure(PathId id);
    void measureKeys(PathId member);
    void addNameTests(const Fold& fold);

    const PathIndex* m_pathIndex;
    std::deque<RawShape> m_shapes;
    IdVector<PathId, RawShape*> m_shapeOf;
    std::map<std::tuple<const RawShape*, StepKind, NameId>, RawShape*> m_links;
    std::map<PathId, NameTest> m_tests;
};

} // namespace pathlens
