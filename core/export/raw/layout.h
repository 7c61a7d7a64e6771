#pragma once

#include "core/export/folder/blueprint.h"
#include "core/export/folder/stored_names.h"
#include "core/export/raw/record_way.h"

namespace pathlens {

enum class RawTable : std::uint32_t { Record, Envelope, EnvelopeCell };

/// What the tables, the views and the data of the raw route must agree on.
struct RawLayout {
    /// Throws Error for an existing table that cannot be named safely.
    RawLayout(const Sql& sql, const Model& model, ExistingDocuments existing);

    const Sql* sql;
    const Model* model;
    ExistingDocuments existing;
    Shapes shapes;
    bool hasXmlNames = false; ///< The input is XML, or JSON in xmltodict's notation.
    const DocumentSyntax* syntax = nullptr;
    std::string whyJson;                        ///< A clause, if XML input goes as JSON.
    std::unique_ptr<const RecordWay> recordWay; ///< Null where each row of the table is one record.

    std::vector<SqlTable> tables; ///< By RawTable. There are none for existing documents.
    /// Those whose cells are stored; a view's place here is its `view_id`. The first has every record, with each
    /// envelope value that some view shows. The others are the views of the envelope.
    std::vector<const View*> storedViews;
    View envelopeColumns;
    StoredNames names{*model}; ///< In `envelope_cell`, by record and place.

    [[nodiscard]] bool loads() const { return existing.table.empty(); }

    /// Whether the views can read each record's element or member name from an existing table.
    [[nodiscard]] bool tellsRecordNames() const;

    [[nodiscard]] bool recordWayCrossesMap() const;

    /// With its schema, for a query.
    [[nodiscard]] std::string name(RawTable table) const;

    [[nodiscard]] bool isInEnvelope(const View& view) const { return model->profile->paths()[view.rowPath].inEnvelope; }
};

/// Each throws Error for a name that cannot be written safely.
void checkExistingName(std::string_view name);
void checkExistingNames(const ExistingDocuments& existing);

/// With its schema, for a query.
[[nodiscard]] std::string existingTableName(const Sql& sql, const ExistingDocuments& existing);

/// Throws Error unless the tape has the documents as an existing table holds them.
void requireAsWritten(const Tape& tape);

} // namespace pathlens
