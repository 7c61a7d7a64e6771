#include "core/export/frozen/text_paths.h"

#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_spelling.h"

#include <absl/strings/str_replace.h>

namespace pathlens {
namespace {

class TextBinder {
public:
    explicit TextBinder(Schema& schema) : m_schema(schema) {}

    void bind(FrozenView& view)
    {
        const bool inEnvelope = view.kind == ViewKind::Envelope;
        const bool isLong = view.kind == ViewKind::Pairs;
        if (!view.node)
            view.node = find(inEnvelope, isLong ? subjectOf(view) : view.rowPath);
        for (FrozenColumn& column : view.columns) {
            const std::string& text = isLong ? column.indexedPath : column.path;
            if (column.node || text.empty() || column.role == ColumnRole::RecordKey ||
                (isLong && goesByName(view, column)))
                continue;
            column.node = find(inEnvelope || column.role == ColumnRole::Envelope, isLong ? withoutStars(text) : text);
            if (column.node && !isLong)
                takeOver(m_schema[*column.node], column, view);
        }
    }

    void bind(NestedField& field)
    {
        if (!field.node && !field.path.empty())
            field.node = find(field.kind == FieldKind::Added, withoutStars(field.path));
        for (NestedField& child : field.fields)
            bind(child);
    }

private:
    static std::string withoutStars(const std::string& text) { return absl::StrReplaceAll(text, {{"[*]", ""}}); }

    /// Only the view of a fold's own items has these three columns.
    static bool isOfItems(const FrozenView& view)
    {
        return std::ranges::all_of(std::array{"value", "unit", "language"}, [&](const char* name) {
            return std::ranges::count(view.columns, name, &FrozenColumn::name) > 0;
        });
    }

    static bool goesByName(const FrozenView& view, const FrozenColumn& column)
    {
        return column.role == ColumnRole::FieldNumber ||
               (isOfItems(view) && (column.name == "value" || column.name == "unit" || column.name == "language"));
    }

    static std::string subjectOf(const FrozenView& view)
    {
        const auto label = std::ranges::find(view.columns, ColumnRole::PairLabel, &FrozenColumn::role);
        return isOfItems(view) && label != view.columns.end() ? withoutStars(label->indexedPath) : view.rowPath;
    }

    static void takeOver(SchemaNode& node, const FrozenColumn& column, const FrozenView& view)
    {
        if (column.role == ColumnRole::Ordinal)
            node.isList = true;
        else if (view.type)
            node.typeIn.try_emplace(*view.type, column.type);
        else if (node.type.type == DataType::Group)
            node.type = column.type;
    }

    std::optional<SchemaId> find(bool inEnvelope, const std::string& text)
    {
        if (m_index.empty()) {
            for (const SchemaId id : m_schema.ids())
                m_schema.unfolded(id);
            m_index = m_schema.byText();
        }
        const auto found = m_index.find({inEnvelope, text.empty() ? "/" : text});
        return found != m_index.end() ? std::optional(found->second) : std::nullopt;
    }

    Schema& m_schema;
    Schema::TextIndex m_index;
};

void collectFieldTypes(const NestedField& field, std::map<SchemaId, ColumnType>& types)
{
    if (field.node && field.fields.empty())
        types[*field.node] = field.type;
    for (const NestedField& child : field.fields)
        collectFieldTypes(child, types);
}

/// A table's column has its path from the document, and a record's paths start at the record. So of the columns whose
/// paths end alike, the one nearest to the top is meant.
std::optional<ColumnType> typeInTables(const RelationalModel& tables, const PathIndex& pathIndex, PathId path)
{
    const std::string end = '/' + spellNames(pathIndex.tape().names(), namePathOf(pathIndex.paths(), path).names);
    const RelationalColumn* nearest = nullptr;
    for (const RelationalTable& table : tables.tables) {
        for (const RelationalColumn& column : table.columns) {
            if (column.role == TableColumnRole::Value && column.path.ends_with(end) &&
                (nearest == nullptr || column.path.size() < nearest->path.size()))
                nearest = &column;
        }
    }
    return nearest != nullptr && nearest->declaredType.empty() ? std::optional(nearest->type) : std::nullopt;
}

} // namespace

void bindTextPaths(FrozenModel& model)
{
    TextBinder binder(model.schema);
    for (FrozenView& view : model.views)
        binder.bind(view);
    if (model.nested)
        binder.bind(*model.nested);
}

SchemaFit::TypeHint storedTypeHint(const FrozenModel& model, const SchemaFit& fit, const Profile& profile)
{
    std::map<SchemaId, ColumnType> inFields;
    if (model.nested)
        collectFieldTypes(*model.nested, inFields);
    return [&model, &fit, &profile, inFields](const PathStats& stats) -> std::optional<ColumnType> {
        std::optional<ColumnType> stored;
        for (const auto& [type, own] : model.schema[fit.nodeOf(stats.path)].typeIn) {
            if (!stored || own.type == DataType::Text)
                stored = own;
        }
        if (const auto field = inFields.find(fit.unfoldedNodeOf(stats.path)); !stored && field != inFields.end())
            stored = field->second;
        if (!stored && model.tables)
            stored = typeInTables(*model.tables, *profile.pathIndex, stats.path);
        const bool matters = stored && stored->type != DataType::Text &&
                             (stored->spelling != Spelling::Standard || stats.dataType.type == DataType::Text);
        return matters ? stored : std::nullopt;
    };
}

} // namespace pathlens
