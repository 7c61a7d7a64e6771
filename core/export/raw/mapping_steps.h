#pragma once

#include "core/export/raw/shapes.h"
#include "core/query/mapping.h"
#include "core/query/plain_path.h"

#include <set>

namespace pathlens {

/// A mapping as steps through the shapes of one input's records, for the targets that have no XPath. Level 0 is the
/// record, and each further step of the repeating element adds one.
class MappingSteps {
public:
    struct Level {
        RawStep step;
        std::uint32_t position = 0; ///< Unless 0, only that child is kept.
    };

    struct Column {
        std::size_t level = 0; ///< Where its steps start.
        Steps steps;
        const RawShape* shape = nullptr; ///< Where they end.
        PlainPath path;
    };

    /// Throws Error for what such steps cannot express. `title` is the target's.
    MappingSteps(const XPathMapping& mapping, const Profile& profile, const Shapes& shapes, std::string_view title);
    MappingSteps(const MappingSteps&) = delete;
    MappingSteps& operator=(const MappingSteps&) = delete;

    std::vector<Level> levels;
    std::vector<Column> columns;    ///< In the mapping's order.
    std::string recordName;         ///< If the records have several names, and the mapping picks one.
    std::set<const RawShape*> read; ///< The input's own shapes that some step goes through.

private:
    void findRecordPath(bool reachesWrapper);
    void addLevels(const PlainPath& repeating);
    void addColumn(PlainPath path);
    [[nodiscard]] Error outsideRecord() const;

    [[nodiscard]] bool matches(const PlainStep& step, const Name& name) const;
    [[nodiscard]] const RawShape* membersOf(const RawShape& parent) const;
    [[nodiscard]] const RawShape& childOf(const RawShape& parent, const PlainStep& step);
    [[nodiscard]] RawStep stepTo(const RawShape& shape, const PlainStep& step);
    [[nodiscard]] Steps descend(const RawShape& from, std::span<const PlainStep> steps);

    const XPathMapping* m_mapping;
    const Profile* m_profile;
    const Shapes* m_shapes;
    std::vector<PlainStep> m_recordPath;
    bool m_recordIsDocument = false;
    std::size_t m_rowDepth = 0;
    std::deque<RawShape> m_ownShapes;
    std::deque<NameTest> m_tests;
    std::deque<std::string> m_memberNames;
    std::deque<std::string> m_failures; ///< The last is `RawStep::whenSeveral` for the path that is being added.
};

/// The message with which a view fails where a column has more than one node.
[[nodiscard]] std::string severalMatchesFor(std::string_view column);

inline constexpr std::string_view outsideRecordRemedy =
    "Start the repeating element with that path and keep the columns inside it, choose a larger record, or name a "
    "table of whole documents (--raw-table)";

} // namespace pathlens
