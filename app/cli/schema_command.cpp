#include "app/cli/export_options.h"
#include "app/cli/input.h"
#include "app/cli/model_formats.h"
#include "app/cli/output.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "core/export/schema/schema.h"
#include "core/report/dictionary.h"

#include <algorithm>

namespace pathlens::cli {
namespace {

constexpr std::string_view dictionaryFormat = "dictionary";

ExitCode saveDictionary(const LoadedInput& input, const std::string& file, Console& console)
{
    const bool isWorkbook = toQString(file).endsWith(".xlsx", Qt::CaseInsensitive);
    writeOutput(file, input.files, console, input.job, [&](const Sink& sink, const Job&) {
        (isWorkbook ? writeDictionaryWorkbook : writeDictionaryCsv)(*buildModel(input.profile), sink);
    });
    return input.exitCode;
}

ExitCode runSchema(const Arguments& arguments, Console& console)
{
    if (std::ranges::count(modelFormatIds(), arguments.text("--format")) > 0)
        return runModelFormat(arguments, console);
    if (!arguments.has("INPUT") && !arguments.has("--project"))
        throw Error("the format " + arguments.text("--format") + " describes data", "Name an input file");
    const LoadedInput input = loadInput(arguments, console);
    if (arguments.text("--format") == dictionaryFormat)
        return saveDictionary(input, arguments.text("--out"), console);
    const SchemaFormat& format = *std::ranges::find(schemaFormats, arguments.text("--format"), &SchemaFormat::id);
    const ExportOptions chosen = withTypedOptions(input.project.exportOptions, arguments);
    const SchemaOptions options{arguments.text("--domain"), input.project.xsdFile, chosen.attributePrefix,
                                chosen.write};
    const SchemaFiles schema = format.describe(*input.profile, options, input.job);
    const std::filesystem::path folder = arguments.find("--out").value_or(".");
    writeSchemaFiles(format, schema.files, folder);
    for (const std::string& note : schema.notes)
        console.message("note: " + note);
    for (const TextFile& file : schema.files)
        console.message("Wrote " + (folder / file.name).string());
    return input.exitCode;
}

} // namespace

Command schemaCommand()
{
    std::vector<std::string> formats = idsOf(schemaFormats);
    for (std::string& id : modelFormatIds())
        formats.push_back(std::move(id));
    formats.emplace_back(dictionaryFormat);
    return {"schema",
            "Describe the structure of the records for another tool",
            withInputOptions(withExportOptions(
                {{.name = "--format", .help = "The description", .choices = formats, .isRequired = true},
                 {"--out", "DIR|FILE",
                  "The folder to add the files to (default: this one); for ddl, dot, svg and dictionary, a file "
                  "instead of standard output. A dictionary is CSV, or a workbook if the name ends in .xlsx"},
                 {"--target", "", "The database, for ddl", idsOf(targets())},
                 {"--schema", "NAME", "For ddl, create the tables in this schema"},
                 {"--domain", "NAME", "Starlake's domain; by default the name of the input"},
                 {"--attribute-prefix", "TEXT", "What the names of XML attributes start with", {}, "_"}},
                {modelOptionGroup, writeOptionGroup})),
            {"catalog.xml --format starlake --domain shop --out my-project",
             "catalog.xml --format dictionary --out dictionary.csv",
             "--xsd catalog.xsd --format ddl --target postgres"},
            runSchema};
}

} // namespace pathlens::cli
