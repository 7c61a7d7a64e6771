#include "ui/widgets/path_text.h"

#include "core/profile/guesses/captions.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

#include <fmt/format.h>

namespace pathlens::ui {
namespace {

bool restsOnLittle(const Profile& profile, const PathStats& stats)
{
    return stats.isWeak() || (stats.rule && profile.rules[*stats.rule].isWeak);
}

} // namespace

QString stepTitle(const Path& path)
{
    if (path.kind == StepKind::Root)
        return path.inEnvelope ? "Header data" : "(the record's own text)";
    if (path.kind != StepKind::Pair)
        return oneLine(path.step);
    if (!path.label.empty())
        return oneLine(path.label);
    return oneLine(fmt::format("{}: {}", path.step.substr(0, path.step.find('[')), path.pairName));
}

QString stepTitle(const Profile& profile, PathId path)
{
    const std::string& name = profile.captionOf(path).name;
    return name.empty() ? stepTitle(profile.paths()[path]) : oneLine(name);
}

QString pathTitle(const Profile& profile, PathId path)
{
    QString title;
    for (const PathId step : profile.paths().steps(path))
        title += "/" + stepTitle(profile, step);
    return title.isEmpty() ? stepTitle(profile, path) : title;
}

QString descriptionText(const Profile& profile, PathId path)
{
    constexpr qsizetype longestDescription = 1000;
    const std::string& text = profile.captionOf(captionOwner(profile, path, &Caption::description)).description;
    return oneLine(toQString(text).simplified().toStdString(), longestDescription);
}

QString classText(const Profile& profile, const PathStats& stats)
{
    if (stats.filled == 0)
        return "∅ never filled";
    return glyphOf(stats.pathClass) + " " + toQString(className(stats.pathClass)) +
           (restsOnLittle(profile, stats) ? "?" : "");
}

Tone classTone(const PathStats& stats)
{
    return stats.filled == 0 ? Tone::Warning : toneOf(stats.pathClass);
}

QString dataTypeText(const PathStats& stats)
{
    return stats.nearType ? "≈ " + toQString(dataTypeName(stats.nearType->type.type))
                          : toQString(dataTypeName(stats.dataType.type));
}

QString repeatText(const Path& path, const PathStats& stats)
{
    if (!path.isList)
        return {};
    // Within another list, a count per record would multiply the two.
    const bool countsPerParent = path.inEnvelope || stats.maxRepeat > path.maxRepeat;
    const std::uint32_t least = countsPerParent ? path.minRepeat : stats.minRepeat;
    const std::uint32_t most = countsPerParent ? path.maxRepeat : stats.maxRepeat;
    return toQString(least == most ? formatCount(most) : formatCount(least) + "–" + formatCount(most));
}

QString coverageSentence(const Profile& profile, const PathStats& stats)
{
    const Path& path = profile.paths()[stats.path];
    if (path.inEnvelope)
        return sentence(
            fmt::format("in the header data, outside the records: {}", formatCount(stats.nodeCount, "time")));
    std::string text = fmt::format("in {} of {} ({})", formatCount(stats.holders), formatCount(stats.records, "record"),
                                   formatShare(stats.holders, stats.records));
    if (path.depth > 1 && stats.parentHolders != stats.records)
        text += fmt::format(", and in {} of those with {}", formatShare(stats.holders, stats.parentHolders),
                            profile.paths()[path.parent].step);
    if (stats.filled != stats.holders)
        text += fmt::format("; {} filled", formatShare(stats.filled, stats.records));
    if (stats.maxRepeat > 1)
        text += fmt::format("; up to {} in a record", formatCount(stats.maxRepeat));
    return sentence(text);
}

QString classSentence(const Profile& profile, const PathStats& stats)
{
    if (profile.paths()[stats.path].inEnvelope)
        return {};
    std::string text(className(stats.pathClass));
    if (stats.rule) {
        const VariantRule& rule = profile.rules[*stats.rule];
        text += (rule.selector ? ", when " : ": ") + oneLine(rule.condition).toStdString();
        if (rule.exceptions != 0)
            text += ", with " + formatCount(rule.exceptions, "exception");
    }
    if (stats.filled == 0)
        text += ", but never filled";
    if (restsOnLittle(profile, stats))
        text += " (weak: there are too few records to be sure)";
    return sentence(text);
}

QString dataTypeSentence(const PathStats& stats)
{
    constexpr qsizetype longestBound = 40;
    const DataType type = stats.dataType.type;
    std::string text(dataTypeName(type));
    if (type == DataType::Group)
        text += ", with no value of its own";
    else if (stats.nearType)
        text += fmt::format(", but {} except for {}", dataTypeName(stats.nearType->type.type),
                            formatCount(stats.nearType->exceptions, "value"));
    else if (!stats.whyText.empty())
        text += fmt::format(" ({})", stats.whyText);
    else if (type != DataType::Text && type != DataType::Boolean && stats.min != stats.max)
        text += QString(", from %1 to %2")
                    .arg(oneLine(stats.min, longestBound), oneLine(stats.max, longestBound))
                    .toStdString();
    if (!stats.whyType.empty())
        text += fmt::format(" ({})", stats.whyType);
    return sentence(text);
}

QString defaultSentence(const Path& path)
{
    return path.defaultValue ? "Where it is not written, the DTD's default is “" + oneLine(*path.defaultValue) + "”."
                             : QString();
}

QString describePath(const Profile& profile, const PathStats& stats)
{
    const Path& path = profile.paths()[stats.path];
    QStringList lines{oneLine(profile.shownLabel(captionOwner(profile, stats.path, &Caption::name))),
                      oneLine(path.text, 1000),
                      descriptionText(profile, stats.path),
                      classSentence(profile, stats),
                      coverageSentence(profile, stats),
                      dataTypeSentence(stats),
                      defaultSentence(path)};
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace pathlens::ui
