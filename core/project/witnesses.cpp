#include "core/project/witnesses.h"

#include "core/base/text.h"
#include "core/profile/values/amount_evidence.h"
#include "core/profile/values/amount_text.h"
#include "core/profile/values/meanings.h"
#include "core/profile/values/number_text.h"

namespace pathlens {
namespace {

constexpr std::array<ColumnType, 5> rivalReadings{{{DataType::Double},
                                                   {DataType::Decimal, Spelling::DecimalComma},
                                                   {DataType::Decimal, Spelling::ThousandsComma},
                                                   {DataType::Date, Spelling::MonthDayYear},
                                                   {DataType::Timestamp, Spelling::MonthDayYear}}};

} // namespace

void WitnessPicker::add(Value value, bool isQuoted)
{
    if (trimmed(value.text).empty())
        return;
    DataTypeEvidence evidence;
    evidence.add(value, isQuoted, 1);
    DataTypeVerdict alone = evidence.verdict();
    unsigned traits = value.text.find('.') != std::string_view::npos ? 1 : 0;
    for (const ColumnType& reading : rivalReadings)
        traits = traits * 2 + (fitsType(value, isQuoted, reading) ? 1 : 0);

    if (const std::optional<AmountText> amount = splitAmount(trimmed(value.text)); amount && !amount->unit.empty()) {
        // An amount shows what its number does, and whether it is money.
        DataTypeEvidence ofNumber;
        ofNumber.add({Kind::Text, amount->number}, false, 1);
        alone.type = ofNumber.verdict().type;
        for (const Spelling spelling : {Spelling::Standard, Spelling::DecimalComma, Spelling::ThousandsComma})
            traits = traits * 2 + (readNumber(amount->number, spelling) ? 1 : 0);
        traits = traits * 4 + (amount->known.isCurrency ? 2 : 0) + (amount->isUnitFirst ? 1 : 0);
        alone.whyText = "amount";
    }

    auto& longest = m_longest[{alone.type.type, alone.type.spelling, alone.whyText, traits, meaningTraits(value.text)}];
    const std::array digits{static_cast<std::uint32_t>(std::ranges::count_if(value.text, isDigit)),
                            alone.type.integerDigits, alone.type.fractionDigits};
    for (std::size_t at = 0; at < digits.size(); ++at) {
        if (longest[at].second.text.empty() || digits[at] > longest[at].first)
            longest[at] = {digits[at], TypeSample{value.kind, isQuoted, std::string(value.text)}};
    }
}

void WitnessPicker::add(std::span<const TypeSample> witnesses)
{
    for (const TypeSample& witness : witnesses)
        add({witness.kind, witness.text}, witness.isQuoted);
}

std::vector<TypeSample> WitnessPicker::witnesses() const
{
    std::set<TypeSample> picked;
    for (const auto& look : m_longest) {
        for (const auto& longest : look.second)
            picked.insert(longest.second);
    }
    return {picked.begin(), picked.end()};
}

ColumnType amountTypeProvenBy(std::span<const TypeSample> witnesses)
{
    AmountEvidence evidence;
    for (const TypeSample& witness : witnesses)
        evidence.add(witness.text);
    const AmountVerdict verdict = evidence.verdict(AmountHint::Known);
    return verdict.type && verdict.exceptions == 0 ? *verdict.type : ColumnType{DataType::Text};
}

ColumnType typeProvenBy(std::span<const TypeSample> witnesses, const std::optional<ValueRole>& role)
{
    DataTypeEvidence evidence;
    for (const TypeSample& witness : witnesses)
        evidence.add({witness.kind, witness.text}, witness.isQuoted, 1);
    if (!role)
        return evidence.verdict().type;
    const std::array probes{witnesses.empty() ? std::string_view() : witnesses.front().text};
    const auto name = [known = *role] { return known; };
    const auto values = [&](ValueVisitor visit) {
        (void)std::ranges::all_of(witnesses, [&](const TypeSample& each) { return visit({each.kind, each.text}, 1); });
    };
    // A delivery of codes has no witnesses, since it stays text. These few would be too few to tell.
    return verdictByMeaning(evidence, {.probes = probes, .mayBeCodes = false, .role = name, .values = values}).type;
}

} // namespace pathlens
