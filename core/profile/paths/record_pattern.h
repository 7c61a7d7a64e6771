#pragma once

#include "core/tape/names.h"

#include <span>
#include <string>
#include <vector>

namespace pathlens {

/// Says which nodes are records: `/Catalog/Configuration`, `/dblp/*`, `/shop/book|disc`, `//clade`, or `/` for each
/// document. JSONPath's `$.items[*]` is understood too.
class RecordPattern {
public:
    explicit RecordPattern(std::string_view text);

    /// Whether the node that these names lead to from the document is a record. A map's `*` is an unnamed item.
    [[nodiscard]] bool matches(std::span<const Name> names) const { return matchesFrom(0, names); }

    /// Whether a node of this name is a record of its own even inside a record.
    [[nodiscard]] bool matchesNested(const Name& name) const;

    /// Whether the pattern picks one of the children at the end of `names` by its name, on its way to the records.
    [[nodiscard]] bool namesChildOf(std::span<const Name> names) const;

    [[nodiscard]] bool canNest() const { return !m_steps.empty() && m_steps.back().atAnyDepth; }
    [[nodiscard]] bool takesDocuments() const { return m_steps.empty(); }

    struct Step {
        bool atAnyDepth = false;
        std::vector<std::string> names; ///< Empty for `*`.

        [[nodiscard]] bool accepts(const Name& name) const;
    };

    [[nodiscard]] std::span<const Step> steps() const { return m_steps; }

private:
    [[nodiscard]] bool matchesFrom(std::size_t step, std::span<const Name> names) const;

    std::vector<Step> m_steps;
};

} // namespace pathlens
