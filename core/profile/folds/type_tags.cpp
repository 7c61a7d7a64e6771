#include "core/profile/folds/type_tags.h"

#include <array>

namespace pathlens {

std::span<const TypeTag> publishedTypeTags()
{
    static constexpr auto tags = std::to_array<TypeTag>({
        {"S", TagSet::Letters, Wrapped::Text},
        {"N", TagSet::Letters, Wrapped::Number},
        {"B", TagSet::Letters, Wrapped::Text},
        {"BOOL", TagSet::Letters, Wrapped::Boolean, true},
        {"NULL", TagSet::Letters, Wrapped::Null, true},
        {"M", TagSet::Letters, Wrapped::Group},
        {"L", TagSet::Letters, Wrapped::List},
        {"SS", TagSet::Letters, Wrapped::List},
        {"NS", TagSet::Letters, Wrapped::Numbers},
        {"BS", TagSet::Letters, Wrapped::List},
        {"$oid", TagSet::Dollars, Wrapped::Text, true},
        {"$uuid", TagSet::Dollars, Wrapped::Text, true},
        {"$symbol", TagSet::Dollars, Wrapped::Text, true},
        {"$date", TagSet::Dollars, Wrapped::Instant, true},
        {"$numberInt", TagSet::Dollars, Wrapped::Number, true},
        {"$numberLong", TagSet::Dollars, Wrapped::Number, true},
        {"$numberDouble", TagSet::Dollars, Wrapped::Number, true},
        {"$numberDecimal", TagSet::Dollars, Wrapped::Number, true},
        {"$undefined", TagSet::Dollars, Wrapped::Null, true},
        {"$binary", TagSet::Dollars, Wrapped::Group, true},
        {"$timestamp", TagSet::Dollars, Wrapped::Group, true},
        {"$regularExpression", TagSet::Dollars, Wrapped::Group, true},
        {"stringValue", TagSet::Values, Wrapped::Text, true},
        {"bytesValue", TagSet::Values, Wrapped::Text, true},
        {"referenceValue", TagSet::Values, Wrapped::Text},
        {"timestampValue", TagSet::Values, Wrapped::Text, true},
        {"integerValue", TagSet::Values, Wrapped::Number, true},
        {"intValue", TagSet::Values, Wrapped::Number, true},
        {"doubleValue", TagSet::Values, Wrapped::Number, true},
        {"booleanValue", TagSet::Values, Wrapped::Boolean, true},
        {"boolValue", TagSet::Values, Wrapped::Boolean, true},
        {"nullValue", TagSet::Values, Wrapped::Null, true},
        {"geoPointValue", TagSet::Values, Wrapped::Group, true},
        {"mapValue", TagSet::Values, Wrapped::Fields, true},
        {"arrayValue", TagSet::Values, Wrapped::Values, true},
        {"kvlistValue", TagSet::Values, Wrapped::Entries, true},
        {"string", TagSet::Words, Wrapped::Text, true},
        {"bytes", TagSet::Words, Wrapped::Text},
        {"base64", TagSet::Words, Wrapped::Text},
        {"dateTime.iso8601", TagSet::Words, Wrapped::Text, true},
        {"int", TagSet::Words, Wrapped::Number, true},
        {"i4", TagSet::Words, Wrapped::Number},
        {"i8", TagSet::Words, Wrapped::Number},
        {"long", TagSet::Words, Wrapped::Number},
        {"float", TagSet::Words, Wrapped::Number},
        {"double", TagSet::Words, Wrapped::Number},
        {"boolean", TagSet::Words, Wrapped::Boolean, true},
        {"nil", TagSet::Words, Wrapped::Null},
        {"map", TagSet::Words, Wrapped::Group},
        {"array", TagSet::Words, Wrapped::List},
        {"struct", TagSet::Words, Wrapped::Entries},
    });
    return tags;
}

} // namespace pathlens
