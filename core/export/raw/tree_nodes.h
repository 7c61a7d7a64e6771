#pragma once

#include "core/export/raw/document_reader.h"

namespace pathlens {

/// An SQL expression for a node or a list of nodes, with what decides where it may stand.
struct NodeExpression {
    std::string text;
    bool isOfItem = false; ///< It reads the item of a join or a search, so it cannot become a column of the row.
    bool hasSubquery = false;
    std::size_t layer = 0;   ///< How many of the inserted stages must come before it.
    std::size_t nesting = 0; ///< How many patterns deep it is.
    std::size_t copies = 1;  ///< How often it has its innermost operand, once the target has merged the stages.
};

/// A node, as the keys and array positions that lead to it from an expression. One call then takes them all.
struct Cursor {
    NodeExpression base;
    std::vector<std::variant<std::string, std::uint32_t>> keys;
};

/// Spells the way from a row's node to others in a syntax with TreePatterns. What is too much for one expression
/// becomes a column of a stage that `finishStage` inserts. Throws Error for a step that the target cannot take.
class TreeNodes {
public:
    TreeNodes(const Sql& sql, const DocumentSyntax& syntax, Stages& stages, bool hasXmlNames);

    [[nodiscard]] static Cursor row() { return {{"p.node"}}; }

    /// The item of `DocumentSyntax::rows`.
    [[nodiscard]] Cursor joined() const { return {{std::string(m_patterns->row), true}}; }

    /// As `Stages::finish`, after the stages that the expressions so far rely on.
    void finishStage(const std::vector<std::string>& passing, std::string_view rest = {});

    [[nodiscard]] NodeExpression call(std::string_view pattern, NodeExpression node, std::string_view argument = {});
    [[nodiscard]] Cursor memberOf(Cursor object, const std::string& key);
    [[nodiscard]] Cursor follow(Cursor cursor, std::span<const RawStep> steps);
    [[nodiscard]] NodeExpression nodeOf(const Cursor& cursor);
    [[nodiscard]] NodeExpression listOf(Cursor parent, const RawShape& shape);
    [[nodiscard]] NodeExpression entriesOf(const Cursor& object);
    [[nodiscard]] std::string textOf(const Cursor& cursor);

    /// The value that lies `steps` away from a node of the shape `from`.
    [[nodiscard]] std::string textAt(Cursor start, const RawShape& from, std::span<const RawStep> steps);

    /// The name of a pair, as the input has it.
    [[nodiscard]] std::string pairNameOf(const Cursor& item, const RawShape& shape);

    /// Conditions.
    [[nodiscard]] std::string passes(const Cursor& item, const RawStep& step);
    [[nodiscard]] std::string has(const Cursor& parent, const RawShape& child);
    [[nodiscard]] std::string isElementKey(std::string_view key) const;

private:
    /// Columns that need none of each other share a stage, since targets allow only some sixty of those.
    struct Layer {
        std::vector<std::string> columns;
        bool hasBarrier = false;
    };

    [[noreturn]] void refuse(std::string_view task, std::string remedy) const;
    [[nodiscard]] NodeExpression asColumn(const NodeExpression& expression);
    [[nodiscard]] NodeExpression searchable(NodeExpression expression);
    [[nodiscard]] NodeExpression search(std::string_view pattern, NodeExpression node, std::string_view argument = {});
    [[nodiscard]] NodeExpression bounded(NodeExpression node, std::size_t uses);
    [[nodiscard]] Cursor pick(NodeExpression list, const std::function<std::string(const Cursor&)>& condition,
                              std::uint32_t ordinal = 1);
    [[nodiscard]] std::string pathOf(const Cursor& cursor) const;
    [[nodiscard]] static bool isBatched(const Cursor& cursor, std::string_view pattern);
    void insertTextBatches();
    [[nodiscard]] std::string scalarTextOf(const Cursor& cursor);
    [[nodiscard]] std::string valueOf(const Cursor& cursor, const RawShape& shape);
    [[nodiscard]] std::optional<std::string> respelled(const RawShape& pairs, const std::string& name);
    [[nodiscard]] Cursor firstEntry(const Cursor& map);
    [[nodiscard]] Cursor take(Cursor parent, const RawStep& step);

    const Sql* m_sql;
    const DocumentSyntax* m_syntax;
    const TreePatterns* m_patterns;
    Stages* m_stages;
    bool m_hasXmlNames;
    std::vector<std::string> m_batch;
    std::map<std::string, std::size_t> m_placeInBatch;
    std::vector<std::string> m_texts; ///< Each is a `TreePatterns::batchedText`.
    std::map<std::string, std::string> m_columnOfText;
    std::map<std::string, std::string> m_columnOf;
    std::vector<Layer> m_layers;
};

} // namespace pathlens
