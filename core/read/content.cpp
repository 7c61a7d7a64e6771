#include "core/read/content.h"

#include "core/read/xml_markup.h"

#include <QMimeDatabase>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace pathlens {
namespace {

bool startsCaseless(std::string_view text, std::string_view start)
{
    return text.size() >= start.size() && qstrnicmp(text.data(), start.data(), start.size()) == 0;
}

Content contentOfMarkup(std::string_view start)
{
    const std::string_view tag = firstStartTag(start);
    const std::string_view qualified = tag.substr(0, tag.find_first_of(" \t\r\n/>"));
    const std::string_view name = qualified.substr(qualified.find_last_of("<:") + 1);
    const auto mentions = [&](std::string_view uri) { return tag.find(uri) != std::string_view::npos; };
    if (startsCaseless(start, "<!doctype html") || (name.size() == 4 && startsCaseless(name, "html")))
        return Content::Html;
    if ((name == "schema" && mentions("www.w3.org/2001/XMLSchema")) ||
        (name == "svg" && mentions("www.w3.org/2000/svg")) ||
        ((name == "stylesheet" || name == "transform") && mentions("www.w3.org/1999/XSL/Transform")))
        return Content::Companion;
    const bool isDtd = tag.empty() && (start.find("<!ELEMENT") != std::string_view::npos ||
                                       start.find("<!ENTITY") != std::string_view::npos);
    return isDtd && start.find("<!DOCTYPE") == std::string_view::npos ? Content::Other : Content::Xml;
}

/// Markdown and INI files start with a bracket too.
bool startsJsonArray(std::string_view start)
{
    const std::string_view item = trimmed(start.substr(1));
    // Python's words count, so that the parser gets to name them.
    constexpr std::array words{"true", "false", "null", "NaN", "Infinity", "True,", "False,", "None,"};
    return item.empty() || item.find_first_of("[]{\"'-0123456789") == 0 ||
           std::ranges::any_of(words, [&](std::string_view word) { return item.starts_with(word); });
}

} // namespace

Content contentOf(std::string_view start)
{
    start = trimmed(start.substr(0, contentStartBytes));
    start.remove_prefix(start.starts_with('\x1E') ? 1 : 0);
    if (start.empty())
        return Content::Empty;
    if (start.front() == '<')
        return contentOfMarkup(start);
    if (start.front() == '{' && !start.starts_with("{\\rtf")) {
        const std::string_view first = start.substr(0, 200);
        const bool isSchema = first.find("\"$schema\"") != std::string_view::npos &&
                              first.find("json-schema.org/") != std::string_view::npos;
        return isSchema ? Content::Companion : Content::Json;
    }
    return start.front() == '[' && startsJsonArray(start) ? Content::Json : Content::Other;
}

std::string describeContent(std::string_view start)
{
    start = start.substr(0, contentStartBytes);
    if (contentOf(start) == Content::Html) {
        const QString title = QRegularExpression("<title>([^<]{1,100})<", QRegularExpression::CaseInsensitiveOption)
                                  .match(toQString(start))
                                  .captured(1)
                                  .simplified();
        return title.isEmpty() ? "an HTML page" : "an HTML page with the title \"" + title.toStdString() + '"';
    }
    if (start.starts_with("//") || start.starts_with("/*"))
        return "text that starts with a comment, which JSON does not allow";
    if (start.starts_with("```"))
        return "text inside a Markdown code fence";
    if (isOfficeDocument(start))
        return "a spreadsheet or another office document";
    const QMimeType type =
        QMimeDatabase().mimeTypeForData(QByteArray(start.data(), static_cast<qsizetype>(start.size())));
    if (type.isDefault())
        return "binary data";
    if (type.name() != "text/plain")
        return "of the type " + type.name().toStdString();
    const QStringList lines = toQString(start).split('\n', Qt::SkipEmptyParts);
    for (const QChar separator : {u',', u';', u'\t', u'|'}) {
        if (std::ranges::count_if(lines, [&](const QString& line) { return line.contains(separator); }) * 3 >
            lines.size() * 2)
            return "a CSV table";
    }
    return "plain text";
}

bool isOfficeDocument(std::string_view start)
{
    constexpr std::size_t firstName = 30;
    if (!start.starts_with("PK") || start.size() < firstName)
        return false;
    const std::string_view name = start.substr(firstName);
    return name.starts_with("[Content_Types].xml") || name.starts_with("_rels/") || name.starts_with("docProps/") ||
           name.starts_with("xl/") || name.starts_with("mimetypeapplication/");
}

} // namespace pathlens
