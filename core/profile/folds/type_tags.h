#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace pathlens {

/// The tags that are published together. An input has one notation, so evidence for one says nothing for another.
enum class TagSet : std::uint8_t {
    Letters, ///< DynamoDB.
    Dollars, ///< MongoDB's extended JSON.
    Values,  ///< Firestore and OpenTelemetry.
    Words    ///< Avro's unions, and XML-RPC.
};

/// What stands under a tag.
enum class Wrapped : std::uint8_t {
    Text,
    Number,
    Boolean,
    Null,
    Instant, ///< A timestamp, or milliseconds since 1970.
    Group,
    List,
    Numbers,
    Fields,  ///< A group, one step further down.
    Values,  ///< A list, one step further down.
    Entries, ///< A group, as a list of names and values.
};

/// A name that a notation puts around a value, to say of which data type it is.
struct TypeTag {
    std::string_view name;
    TagSet set;
    Wrapped content;
    bool isTelling = false; ///< Nobody would call an attribute that, as one might `S`, `long` or `bytes`.
};

[[nodiscard]] std::span<const TypeTag> publishedTypeTags();

} // namespace pathlens
