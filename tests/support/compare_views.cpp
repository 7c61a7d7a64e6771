#include "tests/support/compare_views.h"

#include "core/base/text.h"
#include "core/database/database.h"
#include "core/profile/paths/path_index.h"
#include "core/query/extract.h"

#include <QDateTime>
#include <QRegularExpression>

namespace pathlens::testing {
namespace {

using ComparedRows = std::vector<QStringList>;

/// In UTC, with seconds, and with every digit of their fraction that is not a trailing zero.
QString canonicalMoment(const QString& text)
{
    static const QRegularExpression parts(
        R"(^(?:([\d-]{10})[T ])?(\d\d:\d\d)(:\d\d)?(?:\.(\d*?)0*)?(Z|[+-]\d\d(?::?\d\d)?)?$)");
    const QRegularExpressionMatch match = parts.match(text);
    const auto part = [&](int group, const QString& absent) {
        return match.captured(group).isEmpty() ? absent : match.captured(group);
    };
    const QDateTime moment = QDateTime::fromString(
        part(1, "2000-01-01") + 'T' + match.captured(2) + part(3, ":00") + part(5, "Z"), Qt::ISODate);
    return moment.isValid() ? moment.toUTC().toString(Qt::ISODate) + match.captured(4) : text;
}

/// With every digit, but for the zeros that end a fraction, and without an exponent.
QString canonicalDecimal(const QString& text)
{
    static const QRegularExpression parts(R"(^(-?)(\d*)(?:\.(\d*))?(?:[eE]([-+]?\d+))?$)");
    static const QRegularExpression idleZeros(R"(^0+(?=\d)|\.?0*$)");
    const QRegularExpressionMatch match = parts.match(text);
    if (!match.hasMatch())
        return text;
    const int shift = match.captured(4).toInt();
    const QString zeros(std::abs(shift) + 1, '0');
    QString digits = zeros + match.captured(2) + match.captured(3) + zeros;
    digits.insert(zeros.size() + match.capturedLength(2) + shift, '.').remove(idleZeros);
    return digits == "0" ? digits : match.captured(1) + digits;
}

/// One spelling for what engines print differently. A double becomes the nearest one.
QString canonicalCell(const QVariant& cell, DataType type)
{
    if (cell.isNull())
        return "NULL";
    QString text = cell.toString();
    switch (type) {
    case DataType::Boolean:
        return text == "t" || text == "true" ? "1" : text == "f" || text == "false" ? "0" : text;
    case DataType::Decimal:
        return canonicalDecimal(text);
    case DataType::Double:
        return QString::number(text.toDouble() + 0.0, 'g', QLocale::FloatingPointShortest);
    case DataType::Time:
    case DataType::Timestamp:
    case DataType::TimestampTz:
        return canonicalMoment(text);
    default:
        return '"' + text.replace(QChar(0), QChar(0x2400)) + '"';
    }
}

/// Decimals are compared exactly, unless the engine itself holds them as doubles.
DataType comparedAs(const Engine& engine, const ColumnType& type)
{
    const bool isShort = type.integerDigits + type.fractionDigits <= std::numeric_limits<double>::digits10;
    return type.type == DataType::Decimal && isShort && !engine.hasDecimals() ? DataType::Double : type.type;
}

ComparedRows sorted(const QList<QVariantList>& rows, const std::vector<DataType>& types)
{
    ComparedRows out;
    for (const QVariantList& row : rows) {
        out.emplace_back();
        for (const QVariant& cell : row)
            out.back().append(canonicalCell(cell, types.at(static_cast<std::size_t>(out.back().size()))));
    }
    std::ranges::sort(out);
    return out;
}

class Comparison {
public:
    Comparison(const Engine& engine, const std::shared_ptr<const Model>& model) : m_engine(&engine), m_database(model)
    {
    }

    void compare(const QString& ownQuery, const QString& theirQuery, const std::vector<DataType>& types)
    {
        QList<QVariantList> own;
        for (QSqlQuery query = m_database.run(ownQuery); m_database.next(query);) {
            own.emplaceBack();
            for (int column = 0; column < std::ssize(types); ++column)
                own.back().append(query.value(column));
        }
        const ComparedRows expected = sorted(own, types);
        const ComparedRows actual = sorted(m_engine->rows(theirQuery), types);
        const auto [left, right] = std::ranges::mismatch(expected, actual);
        if (expected.size() != actual.size()) {
            m_report +=
                QString("%1: %2 rows, not %3\n").arg(theirQuery.right(80)).arg(actual.size()).arg(expected.size());
        } else if (left != expected.end()) {
            const qsizetype column = std::ranges::mismatch(*left, *right).in1 - left->begin();
            m_report += QString("%1: row %2, column %3 is %4, not %5\n")
                            .arg(theirQuery.right(80), left->first(), QString::number(column + 1), right->value(column),
                                 left->value(column));
        }
    }

    [[nodiscard]] const QString& report() const { return m_report; }

private:
    const Engine* m_engine;
    Database m_database;
    QString m_report;
};

} // namespace

QString viewDifferences(const Engine& engine, const std::shared_ptr<const Model>& model, const QString& prefix)
{
    Comparison comparison(engine, model);
    for (const View& view : model->views) {
        std::vector<DataType> types;
        QStringList names;
        for (const Column& column : view.columns) {
            types.push_back(comparedAs(engine, column.type));
            names.append('"' + toQString(column.name) + '"');
        }
        const QString select = "SELECT " + names.join(", ") + " FROM ";
        comparison.compare(select + toQString(view.name), select + prefix + toQString(view.name), types);
    }
    return comparison.report();
}

QString differences(const Engine& engine, const std::shared_ptr<const Model>& model, const QString& prefix)
{
    Comparison comparison(engine, model);
    const auto compareTable = [&](const QString& columns, const QString& own, const QString& theirs) {
        comparison.compare("SELECT " + columns + " FROM " + own, "SELECT " + columns + " FROM " + prefix + theirs,
                           std::vector(static_cast<std::size_t>(columns.count(',') + 1), DataType::Text));
    };
    compareTable("record_id, record_key, record_type, element, source, line", "record", "record");
    compareTable("record_id, record_key, record_type, path, indexed_path, kind, value",
                 "path_value WHERE value IS NULL OR instr(CAST(value AS BLOB), x'00') = 0",
                 "named_value WHERE kind <> 'escaped_text'");
    compareTable("source, path, indexed_path, kind, value, first_record_id, last_record_id", "envelope_value",
                 "envelope_value");
    return viewDifferences(engine, model, prefix) + comparison.report();
}

QString mappingDifferences(const Engine& engine, const XPathMapping& mapping, const MappingViewOptions& options,
                           const std::shared_ptr<const Profile>& profile)
{
    QList<QVariantList> own;
    Extractor(mapping).run(profile->pathIndex->tape(),
                           [&](NodeId, std::span<const std::optional<std::string_view>> cells) {
                               own.emplaceBack();
                               for (const std::optional<std::string_view>& cell : cells)
                                   own.back().append(cell ? QVariant(toQString(*cell)) : QVariant());
                           });
    std::vector<DataType> types;
    QStringList names;
    for (const MappedColumn& column : mapping.columns) {
        types.push_back(comparedAs(engine, {column.type}));
        names.append('"' + toQString(column.name) + '"');
    }
    engine.execute(toQString(mappingView(mapping, options, profile)));
    const QString view = toQString(options.schema.empty() ? options.name : options.schema + '.' + options.name);
    const ComparedRows expected = sorted(own, types);
    const ComparedRows actual = sorted(engine.rows("SELECT " + names.join(", ") + " FROM " + view), types);
    const auto [left, right] = std::ranges::mismatch(expected, actual);
    if (left == expected.end() && right == actual.end())
        return own.isEmpty() ? view + " has no row to compare" : QString();
    return QString("%1: %2, not %3")
        .arg(view, right == actual.end() ? "no row" : right->join('|'),
             left == expected.end() ? "no row" : left->join('|'));
}

std::size_t widestView(const std::string& mapping)
{
    std::map<QString, std::size_t> widths;
    std::size_t widest = 0;
    for (const QString& line : toQString(mapping).split('\n'))
        widest = std::max(widest, ++widths[line.section(',', 0, 0)]);
    return widest;
}

} // namespace pathlens::testing
