#pragma once

#include "core/base/error.h"
#include "core/tape/tape.h"

#include <functional>
#include <memory>

namespace pathlens {

/// Serves the DTD file of a given name that lies beside an input, and no other. It is called from any thread.
using DtdFinder = std::function<std::optional<std::string>(const std::string& fileName)>;

/// A file of XML or JSON that is being read.
struct PartOrigin {
    std::string name;
    Format format = Format::Xml;
    bool isUnicode = false; ///< Its bytes are UTF-8 by now, whatever an XML declaration says.
    DtdFinder findDtd;
};

struct TextPosition {
    std::uint64_t line = 1;
    std::uint64_t column = 1;

    /// The position behind a text that starts here.
    [[nodiscard]] TextPosition after(std::string_view text) const;
};

/// A stretch of one document, made into a whole document by a prefix and a suffix. See FragmentRun.
struct Part {
    /// Offsets into the piece's bytes.
    std::size_t start = 0;
    std::size_t bodyStart = 0;
    std::size_t bodyEnd = 0;
    std::size_t end = 0;
    TextPosition position; ///< Of the body.

    std::shared_ptr<const PartOrigin> origin; ///< Only in the first part of a file, or of a piece.
    bool startsSource = false;
    bool continues = false;
    bool isCut = false;
    bool isSelfContained = false; ///< It leaves the same nodes open as it found, so the document can do without it.
    bool flattensTop = false;     ///< JSON: the items of the document's array are top-level nodes.
    std::uint32_t reopened = 0;   ///< XML: the start tags in the prefix.

    /// What the cutter found wrong at the body's end. A part without any bytes stands for nothing else.
    std::shared_ptr<const Error> damage;
};

/// The unit of work of one thread: a few hundred kilobytes of one file, or of many.
struct Piece {
    std::string bytes;
    std::vector<Part> parts;

    [[nodiscard]] std::string_view textOf(const Part& part) const
    {
        return std::string_view(bytes).substr(part.start, part.end - part.start);
    }
    [[nodiscard]] std::string_view bodyOf(const Part& part) const
    {
        return std::string_view(bytes).substr(part.bodyStart, part.bodyEnd - part.bodyStart);
    }
};

/// An error at an offset in a text that starts at `start`, with its line, column and excerpt, but no file yet.
[[nodiscard]] Error errorAt(std::string_view text, std::size_t offset, TextPosition start, std::string cause,
                            std::string remedy);

[[nodiscard]] std::size_t countLineBreaks(std::string_view text);

} // namespace pathlens
