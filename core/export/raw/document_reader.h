#pragma once

#include "core/export/raw/shapes.h"
#include "core/export/raw/stages.h"
#include "core/export/targets/document_syntax.h"
#include "core/export/targets/sql.h"

#include <algorithm>

namespace pathlens {

struct RawLayout;
struct RecordWay;

/// NULL with the type of a text, which has no name that every target's CAST takes.
inline constexpr const char* nullText = "NULLIF('-', '-')";

/// The columns that tell which record a row has.
struct RecordColumns {
    std::string id;
    std::string ordinal; ///< Where a row of an existing table may hold several records: the place among them.
    std::string name;    ///< There, the name of a record that is one of an object's members.
};

/// What a join to a list adds to each row.
struct ListColumns {
    std::string ordinal;
    std::string key; ///< For the members of a map.
};

/// Adds the stages that read documents. In the last stage that is finished, each row has one node, as `node`.
class DocumentReader {
public:
    DocumentReader() = default;
    DocumentReader(const DocumentReader&) = delete;
    DocumentReader& operator=(const DocumentReader&) = delete;
    virtual ~DocumentReader() = default;

    /// Keeps the text that lies `steps` away from the row's node, whose shape is `from`. Returns its column.
    virtual std::string readText(const RawShape& from, std::span<const RawStep> steps) = 0;

    /// The same for the name of the row's node, which is an item of a fold of pairs.
    virtual std::string readPairName(const RawShape& pairs) { return readText(pairs, pairs.toName); }

    /// Finishes the stage that has those texts. `keepsNode` lets more be read after it.
    virtual void finishTexts(bool keepsNode) = 0;

    /// The column `node` of a stage that keeps only the rows for which a condition holds.
    [[nodiscard]] virtual std::string nodeIf(std::string_view /*condition*/) const { return "p.node"; }

    /// Finishes the stage likewise, and makes a row of each child that the last step leads to. `rowIds` are the columns
    /// that identify a row so far. An outer join keeps a row without such children.
    virtual ListColumns joinList(std::span<const RawStep> steps, const std::vector<std::string>& rowIds,
                                 bool isOuter) = 0;

    /// Makes a row of each record in the row's node, which is a whole document. Only the column `id` is kept so far.
    virtual RecordColumns joinRecords(const RecordWay& way, const std::string& id) = 0;
};

/// For a syntax with TreePatterns. Its functions throw Error for a step that the target cannot take.
[[nodiscard]] std::unique_ptr<DocumentReader> newTreeReader(const Sql& sql, const DocumentSyntax& syntax,
                                                            Stages& stages, bool hasXmlNames);

/// For a syntax with XPathPatterns. Documents that are `indented` may have layout around any text.
[[nodiscard]] std::unique_ptr<DocumentReader> newXPathReader(const Sql& sql, const DocumentSyntax& syntax,
                                                             Stages& stages, bool indented);

/// A query on the table of records.
class DocumentQuery {
public:
    DocumentQuery(const RawLayout& layout, const DocumentSyntax& syntax);
    DocumentQuery(const DocumentQuery&) = delete;
    DocumentQuery& operator=(const DocumentQuery&) = delete;

    /// Finishes the first stage, which reads the table as `r` and ends with `condition`, and goes on until each row
    /// has one record.
    RecordColumns openRecords(ShapesRead read, std::string_view condition = {});

    /// Adds a stage with only the rows for which a condition holds.
    void keepRows(const std::string& condition) { stages.finish({reader->nodeIf(condition)}, "WHERE " + condition); }

    Stages stages;
    std::unique_ptr<DocumentReader> reader;

private:
    const RawLayout* m_layout;
    const DocumentSyntax* m_syntax;
};

/// `'a', 'b'`, for IN, on lines of their own, since SQL*Plus skips a long one.
[[nodiscard]] std::string literalList(const Sql& sql, const auto& texts)
{
    std::string list;
    for (const auto& text : texts)
        list.append(list.empty() ? "" : ",\n        ").append(sql.text(text));
    return list;
}

} // namespace pathlens
