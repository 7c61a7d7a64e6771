#include "core/profile/guesses/captions.h"

#include "core/base/text.h"
#include "core/profile/paths/attribute_finder.h"
#include "core/profile/paths/pair_value.h"
#include "core/profile/paths/path_key.h"

#include <algorithm>
#include <map>

namespace pathlens {
namespace {

struct CaptionPart {
    std::vector<PathText> Settings::*entries;
    std::string Caption::*text;
    std::string (*tidy)(std::string_view);
    std::string_view purpose;
};

void applyCaptionPart(Guesses& guesses, const AttributeFinder& finder, const CaptionPart& part)
{
    std::map<std::string, std::pair<PathText, std::optional<PathId>>> latest;
    for (PathText entry : guesses.settings.*part.entries) {
        const std::optional<PathId> path = finder.pathOf(entry.path, entry.key, part.purpose);
        entry.text = part.tidy(entry.text);
        if (entry.key.empty() && path)
            entry = {finder.textOf(*path), entry.text, keyOf(*guesses.pathIndex, *path).text()};
        else if (entry.key.empty())
            entry.key = entry.path;
        latest[entry.key] = {entry, path};
    }
    std::vector<PathText>& kept = guesses.settings.*part.entries;
    kept.clear();
    for (const auto& each : latest) {
        const auto& [entry, path] = each.second;
        if (entry.text.empty())
            continue;
        kept.push_back(entry);
        if (path)
            guesses.captions[*path].*part.text = entry.text;
    }
}

} // namespace

std::string tidyName(std::string_view text)
{
    QString name = toQString(text).normalized(QString::NormalizationForm_C);
    std::replace_if(
        name.begin(), name.end(), [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(u' '));
    return name.simplified().toStdString();
}

std::string tidyDescription(std::string_view text)
{
    return toQString(text)
        .normalized(QString::NormalizationForm_C)
        .trimmed()
        .replace("\r\n", "\n")
        .replace(u'\r', u'\n')
        .toStdString();
}

PathId captionOwner(const Guesses& guesses, PathId path, std::string Caption::*text)
{
    const bool isPairs = (guesses.captionOf(path).*text).empty() && isValueChild(*guesses.pathIndex, path);
    return isPairs ? guesses.paths()[path].parent : path;
}

void applyCaptions(Guesses& guesses)
{
    guesses.captions.clear();
    if (guesses.settings.labels.empty() && guesses.settings.descriptions.empty())
        return;
    const AttributeFinder finder(*guesses.pathIndex);
    applyCaptionPart(guesses, finder, {&Settings::labels, &Caption::name, tidyName, "labelled"});
    applyCaptionPart(guesses, finder, {&Settings::descriptions, &Caption::description, tidyDescription, "described"});
}

} // namespace pathlens
