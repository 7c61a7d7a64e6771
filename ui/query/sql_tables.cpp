#include "ui/query/sql_tables.h"

#include "core/base/text.h"

namespace pathlens::ui {
namespace {

ListedTable listedView(const View& view)
{
    ListedTable table{{sqlName(toQString(view.name)), toQString(formatCount(view.rowCount)), {}}, {}};
    for (const Column& column : view.columns) {
        QStringList lines{toQString(column.label), toQString(column.description), toQString(column.indexedPath)};
        lines.removeAll(QString());
        table.columns.push_back(
            {sqlName(toQString(column.name)), toQString(dataTypeName(column.type.type)), lines.join(u'\n')});
    }
    return table;
}

} // namespace

SqlTables listSqlTables(const std::shared_ptr<const Model>& model, const Job& job)
{
    SqlTables tables{listTables(model, job), {}};
    TableColumns others = tables.columns;
    for (const bool isOfAllTypes : {true, false}) {
        for (const View& view : model->views) {
            job.throwIfCancelled();
            if ((view.type == allTypes) == isOfAllTypes)
                tables.listed.push_back(listedView(view));
            others.remove(toQString(view.name));
        }
    }
    for (auto other = others.cbegin(); other != others.cend(); ++other) {
        tables.listed.push_back({{sqlName(other.key()), {}, {}}, {}});
        for (const QString& column : other.value())
            tables.listed.back().columns.push_back({sqlName(column), {}, {}});
    }
    return tables;
}

} // namespace pathlens::ui
