#include "core/export/schema/schema.h"

#include "core/base/output_file.h"
#include "core/profile/build_profile.h"
#include "core/profile/paths/path_index.h"

#include <QScopeGuard>
#include <fmt/format.h>

#include <deque>
#include <fstream>

namespace pathlens {

void writeSchemaFiles(const SchemaFormat& format, std::span<const TextFile> files, const std::filesystem::path& folder)
{
    for (const TextFile& file : files) {
        std::ifstream earlier(folder / file.name);
        if (std::string line; std::getline(earlier, line) && line + '\n' != format.firstLine)
            throw Error(fmt::format("{} exists, and Pathlens did not write it", (folder / file.name).string()),
                        "Move it away, or choose another folder");
    }
    std::vector<std::filesystem::path> newFolders;
    const auto removeNewFolders = qScopeGuard([&] {
        std::error_code notEmpty;
        for (const std::filesystem::path& made : newFolders)
            std::filesystem::remove(made, notEmpty);
    });
    // Those not yet committed vanish before their folders do.
    std::deque<OutputFile> outputs;
    for (const TextFile& file : files) {
        const std::filesystem::path path = folder / file.name;
        std::error_code error;
        auto place = newFolders.begin();
        for (auto at = path.parent_path();
             at.has_relative_path() && !std::filesystem::exists(std::filesystem::symlink_status(at, error));
             at = at.parent_path())
            place = newFolders.insert(place, at) + 1;
        if (std::filesystem::create_directories(path.parent_path(), error); error)
            throw Error(fmt::format("cannot make the folder {}: {}", path.parent_path().string(), error.message()),
                        "Choose another folder");
        OutputFile& output = outputs.emplace_back(path);
        output.write(file.text);
        output.flush();
    }
    for (OutputFile& output : outputs)
        output.commit();
}

SchemaFiles SchemaFormat::describe(const Profile& profile, const SchemaOptions& options, const Job& job) const
{
    if (!profile.pathIndex->tape().isReshaped())
        return write(profile, options, job);
    if (profile.records().size() != profile.pathIndex->recordCount())
        throw Error(
            "a schema describes the files as written, and the filter chooses among records that a fold has made",
            "Remove the filter, or switch that fold off");
    SchemaFiles schema =
        write(*buildProfile(profile.pathIndex->sharedTape(),
                            {.readsAsWritten = true, .findsMeanings = profile.settings.findsMeanings}, job),
              options, job);
    schema.notes.emplace_back(
        "The schema describes the files as they are written, without the folds that rewrite them.");
    return schema;
}

} // namespace pathlens
