#include "ui/export/write_rows.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/profile/paths/path_key.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace pathlens::ui {

WriteRows::WriteRows(QFormLayout* form, const Profile& profile, const std::function<void()>& changed)
    : QObject(form), m_form(form), m_strategy(new QComboBox), m_summary(makeLabel({}, QPalette::PlaceholderText)),
      m_partition(new QComboBox), m_timestamp(new QComboBox), m_asOf(new QLineEdit)
{
    for (const WriteRule& each : writeRules)
        m_strategy->addItem(toQString(each.id));
    QStringList values;
    QStringList moments;
    QStringList others;
    for (const PathId path : profile.paths().inTreeOrder(Paths::record)) {
        const PathStats* stats = profile.inventory.find(allTypes, path);
        if (stats == nullptr || !profile.paths()[path].hasValues || profile.paths().innermostList(path))
            continue;
        values << toQString(profile.paths()[path].text);
        const DataType type = stats->dataType.type;
        if (type == DataType::Date || type == DataType::Timestamp || type == DataType::TimestampTz)
            moments << values.back();
        else if (type == DataType::Integer || type == DataType::Text)
            others << values.back();
    }
    m_partition->addItems(values);
    m_timestamp->addItems(moments + others);

    m_strategy->setObjectName("Write strategy");
    m_partition->setObjectName("Partition");
    m_timestamp->setObjectName("Timestamp");
    form->addRow("&Write", m_strategy);
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setFixedHeight(2 * m_summary->fontMetrics().lineSpacing());
    form->addRow(QString(), m_summary);
    form->addRow("Partitio&n", m_partition);
    form->addRow("&Timestamp", m_timestamp);
    m_asOf->setObjectName("As of");
    m_asOf->setPlaceholderText("Now, or a date such as 2024-03-31");
    m_asOf->setToolTip("The moment from which this delivery holds in the history");
    form->addRow("As of", m_asOf);
    connect(m_asOf, &QLineEdit::textChanged, this, changed);
    // These paths decide which rows are deleted, so none is guessed.
    for (QComboBox* box : {m_partition, m_timestamp}) {
        box->setPlaceholderText("Choose an attribute");
        box->setCurrentIndex(-1);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    }
    connect(m_strategy, &QComboBox::activated, this, [this, changed] {
        m_isNamed = true;
        changed();
    });
    for (QComboBox* box : {m_strategy, m_partition, m_timestamp})
        connect(box, &QComboBox::currentIndexChanged, this, changed);
}

const WriteRule& WriteRows::rule() const
{
    return writeRules.at(static_cast<std::size_t>(m_strategy->currentIndex()));
}

void WriteRows::setOffered(bool isOffered)
{
    m_isOffered = isOffered;
    m_summary->setText(sentence(rule().summary));
    m_form->setRowVisible(m_strategy, isOffered);
    m_form->setRowVisible(m_summary, isOffered);
    m_form->setRowVisible(m_partition, isOffered && rule().needsPartition);
    m_form->setRowVisible(m_timestamp, isOffered && rule().needsTimestamp);
    m_form->setRowVisible(m_asOf, isOffered && rule().isSnapshot());
}

void WriteRows::setOptions(const WriteOptions& options, const Profile& profile)
{
    for (const auto& [box, path] :
         {std::pair(m_partition, options.partition), std::pair(m_timestamp, options.timestamp)}) {
        const std::optional<PathId> found = findSetting(*profile.pathIndex, path);
        box->setCurrentIndex(found && !path.empty() ? box->findText(toQString(profile.paths()[*found].text)) : -1);
    }
    m_strategy->setCurrentIndex(static_cast<int>(options.rule().strategy));
    m_asOf->setText(toQString(options.asOf));
    m_isNamed = options.strategy.has_value();
}

WriteOptions WriteRows::options() const
{
    if (!m_isOffered || (rule().strategy == WriteStrategy::Append && !m_isNamed))
        return {};
    return {rule().strategy, rule().needsPartition ? m_partition->currentText().toStdString() : "",
            rule().needsTimestamp ? m_timestamp->currentText().toStdString() : "",
            rule().isSnapshot() ? m_asOf->text().trimmed().toStdString() : ""};
}

void requireChosenPaths(const WriteOptions& options)
{
    const WriteRule& rule = options.rule();
    const std::string strategy = "the strategy " + std::string(rule.id);
    if (rule.needsPartition && options.partition.empty())
        throw Error(strategy + " needs a partition", "Choose its attribute in the list Partition");
    if (rule.needsTimestamp && options.timestamp.empty())
        throw Error(strategy + " needs a timestamp", "Choose its attribute in the list Timestamp");
}

} // namespace pathlens::ui
