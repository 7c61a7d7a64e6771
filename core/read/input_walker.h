#pragma once

#include "core/read/archive.h"
#include "core/read/piece.h"
#include "core/read/read.h"
#include "core/read/table_input.h"

namespace pathlens {

/// Opens the files of XML and JSON among the inputs one after another, through folders, archives, tables and
/// encodings.
class InputWalker {
public:
    struct Opened {
        std::shared_ptr<const PartOrigin> origin;
        StreamBuffer text;
    };

    /// Lists the folders. Throws Error for an input that does not exist. The inputs must outlive the walker.
    InputWalker(const std::vector<Input>& inputs, const Job& job);

    /// The next file, which is good until the next call. After an Error it can be called again, for the file after.
    [[nodiscard]] std::optional<Opened> next();

    /// In bytes. The total is an estimate where there are too many files to measure each.
    [[nodiscard]] Progress progress() const;

    /// Sentences on the files, links and empty cells that were skipped.
    [[nodiscard]] std::vector<std::string> skippedNotes() const;

private:
    struct File {
        std::string name;
        const std::string* bytes = nullptr;
        bool wasNamed = false; ///< The analyst gave this very file, so that it is never skipped.
    };
    struct OpenArchive {
        File file;
        DtdFinder findDtd;
        std::unique_ptr<Archive> members;
    };

    void addFolder(const std::string& folder, const Job& job);
    std::optional<Opened> openFromDisk(const File& file);
    std::optional<Opened> openMember();
    std::optional<Opened> openCell();
    std::optional<Opened> open(const File& file, std::unique_ptr<Stream> stream, const DtdFinder& findDtd);

    std::vector<File> m_files;
    std::size_t m_nextFile = 0;
    std::vector<OpenArchive> m_archives;
    std::unique_ptr<RowReader> m_rows;
    TableRow m_row;
    std::uint64_t m_emptyCells = 0;
    std::uint64_t m_cellBytes = 0;
    std::string m_current;
    std::string m_folder;
    DtdFinder m_folderDtds;
    std::uint64_t m_bytesRead = 0;
    std::uint64_t m_totalBytes = 0;
    std::vector<std::string> m_skipped;
    std::vector<std::string> m_skippedLinks;
};

} // namespace pathlens
