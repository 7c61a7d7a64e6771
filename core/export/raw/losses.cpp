#include "core/export/raw/losses.h"

#include <algorithm>

namespace pathlens {

std::string_view lossOfValues(const Sql& sql, const DocumentSyntax& syntax, const RawShape& shape,
                              const ColumnType& type)
{
    const ParserLosses& losses = syntax.losses;
    const bool isText = type.type == DataType::Text || sql.demotes(type);
    // PostgreSQL's jsonb keeps the digits of a number, and only spells out its exponent.
    const bool isRespelled = syntax.exact != nullptr ? shape.hasExponents : shape.has(Kind::Number);
    if (losses.exactDigits > 0 && isText && isRespelled)
        return "may respell numbers, as 1.1 for 1.10";
    if (losses.exactDigits > 0 && shape.has(Kind::Number) && type.type == DataType::Decimal &&
        type.integerDigits + type.fractionDigits > losses.exactDigits)
        return "may round long numbers";
    if (losses.longestText > 0 && type.maxBytes > losses.longestText)
        return "gives NULL for long texts";
    if (type.type != DataType::Text)
        return {};
    const bool isXmlTree = syntax.format == Format::Xml && std::holds_alternative<TreePatterns>(syntax.nodes);
    const bool isStructure = shape.isRoot || !shape.children.empty();
    if (shape.has(Kind::Empty) && (losses.dropsEmptyText || (isXmlTree && isStructure)))
        return "may give NULL for an empty text";
    if (shape.isMixed && losses.keepsLayout)
        return "may keep the line breaks around mixed content";
    if (shape.hasPaddedText && (losses.trimsText || (isXmlTree && isStructure)))
        return "may drop white space around a text";
    return {};
}

std::optional<Steps> fieldSteps(const RawShape& from, const FieldRoute& route)
{
    Steps steps;
    for (const NameId name : route.names) {
        const RawShape& parent = steps.empty() ? from : *steps.back().shape;
        const auto child = parent.children.find(name);
        if (child == parent.children.end())
            return std::nullopt;
        steps.push_back({child->second});
    }
    return steps;
}

std::string_view lossIn(const RawLayout& layout, const DocumentSyntax& syntax, const View& view, const Column& column)
{
    const Steps way = layout.shapes.stepsTo(column.role == ColumnRole::Value ? column.path : view.rowPath);
    if (syntax.format == Format::Json &&
        std::ranges::any_of(way, [](const RawStep& step) { return step.shape->sharesKey; }))
        return "cannot tell namespaces apart that have the same prefix";
    const auto isReordered = [&](const RawStep& step) {
        return step.shape->isMember &&
               (syntax.losses.sortsKeys || (syntax.format == Format::Json && step.shape->hasScatteredKeys));
    };
    if (column.role == ColumnRole::Ordinal && isReordered(way[column.depth - 1]))
        return "may number a map's members in another order";
    if (column.derivation == Derivation::Name && std::ranges::any_of(way, isReordered))
        return "may reorder a map's members, so that the names for their references are NULL";
    if (column.derivation != Derivation::None)
        return {};
    if (column.role == ColumnRole::Value)
        return lossOfValues(*layout.sql, syntax, layout.shapes[column.path], column.type);
    for (const FieldRoute& route : column.routes) {
        const RawShape& from = route.depth == 0 ? layout.shapes[Paths::record] : *way[route.depth - 1].shape;
        const std::optional<Steps> steps = fieldSteps(from, route);
        const std::string_view loss =
            steps ? lossOfValues(*layout.sql, syntax, steps->empty() ? from : *steps->back().shape, column.type) : "";
        if (!loss.empty())
            return loss;
    }
    return {};
}

} // namespace pathlens
