#pragma once

#include "core/read/piece.h"
#include "core/tape/fragment.h"

namespace pathlens {

/// What came of one part.
struct ParsedPart {
    FragmentRun run;           ///< It has no nodes if the part could not be parsed.
    std::vector<Error> damage; ///< In input order, without the file.
};

/// Turns the parts of one format into nodes. One parser serves one fragment and its names, on one thread.
class PartParser {
public:
    PartParser() = default;
    PartParser(const PartParser&) = delete;
    PartParser& operator=(const PartParser&) = delete;
    virtual ~PartParser() = default;

    /// Adds the part's nodes to the fragment, or none. The piece's bytes have `padding` to spare behind them.
    virtual void parse(const Piece& piece, const Part& part, const PartOrigin& origin, ParsedPart& parsed) = 0;

    static constexpr std::size_t padding = 64;
};

/// If it `keepsGoing`, it leaves out the damaged tags and texts, and marks the elements that had them.
[[nodiscard]] std::unique_ptr<PartParser> makeXmlParser(Fragment& fragment, bool keepsGoing);
[[nodiscard]] std::unique_ptr<PartParser> makeJsonParser(Fragment& fragment);

} // namespace pathlens
