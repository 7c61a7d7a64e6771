#include "ui/export/command_line.h"

#include "core/base/text.h"
#include "core/project/notation_names.h"
#include "ui/session/project_state.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace pathlens::ui {
namespace {

QString shellWord(QString word)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern("[A-Za-z0-9_@%+=:,./-]+"));
    return plain.match(word).hasMatch() ? word : "'" + word.replace("'", R"('\'')") + "'";
}

/// The inputs, and the options that say how to read them.
QStringList inputArguments(const Snapshot& snapshot)
{
    const Origin& origin = snapshot.origin;
    QStringList words = origin.files;
    if (origin.from != Origin::From::Files)
        words << (origin.from == Origin::From::Sample ? "sample.xml" : "-");
    if (origin.options.keepGoing)
        words << "--keep-going";
    if (origin.options.notation != Notation::Auto)
        words << "--notation" << toQString(notationNames.at(indexOf(origin.options.notation)));
    if (!origin.xsdFile.isEmpty())
        words << "--xsd" << origin.xsdFile;

    const Settings& settings = snapshot.profile->settings;
    const auto add = [&words](const char* option, const std::optional<std::string>& value) {
        if (value)
            words << option << toQString(*value);
    };
    add("--record", settings.record);
    add("--key", settings.key);
    add("--type", settings.type);
    if (!settings.findsFolds)
        add("--folds", "none");
    if (!settings.findsMeanings)
        add("--meanings", "none");
    for (const auto& [list, name] : settings.pairs)
        add("--pair", std::string(list).append("=").append(name));
    for (const std::string& path : settings.maps)
        add("--map", path);
    for (const std::string& chosen : settings.reshapings)
        add("--fold", chosen);
    for (const std::string& path : settings.unfolded)
        add("--unfold", path);
    for (const std::string& path : settings.envelopeColumns)
        add("--with", path);
    for (const Placeholder& placeholder : settings.placeholders)
        add("--placeholder", spellPlaceholder(placeholder));
    for (const Cast& cast : settings.casts)
        add("--cast", fmt::format("{}={}", cast.path, dataTypeName(cast.type)));
    for (const PathText& label : settings.labels)
        add("--label", label.path + '=' + label.text);
    for (const Filter& filter : snapshot.filters)
        add("--where", filter.sql);
    return words;
}

} // namespace

QStringList exportArguments(const ExportOptions& options)
{
    QStringList words;
    for (const ExportOption& option : exportOptionTable()) {
        std::vector<std::string> arguments = option.arguments(options);
        if (arguments.empty() && option.flag == "--route")
            arguments = {std::string(option.flag), options.route};
        for (const std::string& word : arguments)
            words << toQString(word);
    }
    for (const auto& [path, type] : options.choices.dataTypes)
        words << "--cast" << toQString(fmt::format("{}={}", path, dataTypeName(type)));
    return words;
}

QString exportCommandTitle(const Snapshot& snapshot, const ProjectState& project, const ExportOptions& options)
{
    QString title = "The same from the command line";
    if (snapshot.origin.from == Origin::From::Clipboard)
        title += ", with the pasted text on standard input";
    // The command's options add to the saved ones, and cannot take one back.
    const bool takesBack = std::ranges::any_of(exportOptionTable(), [&](const ExportOption& option) {
        return option.flag != "--route" && option.arguments(options).size() <
                                               option.arguments(fitForRoute(project.unmodified().exportOptions)).size();
    });
    if (project.hasFile() ? takesBack || project.isModified() : !snapshot.profile->settings.descriptions.empty())
        title += project.hasFile() ? ", once you have closed this and saved the project"
                                   : ", but for the descriptions, which it finds only in a saved project";
    return title;
}

QString exportCommand(const Snapshot& snapshot, const QString& project, const ExportOptions& options,
                      const QString& folder)
{
    QStringList words{"pathlens-cli", "export"};
    words << inputArguments(snapshot);
    if (!project.isEmpty())
        words << "--project" << project;
    words << exportArguments(options) << "--out" << folder;
    std::ranges::transform(words, words.begin(), shellWord);
    const bool isSample = snapshot.origin.from == Origin::From::Sample;
    return (isSample ? "pathlens-cli sample sample.xml && " : "") + words.join(u' ');
}

} // namespace pathlens::ui
