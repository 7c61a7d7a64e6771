#include "ui/data/filter_editor.h"

#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace pathlens::ui {

FilterEditor::FilterEditor(const DataRows& rows, FilterColumn where, const ColumnFilter* current, Apply apply)
    : m_whole(unfiltered(rows.snapshot)), m_where(where), m_otherFilters(rows.snapshot->filters),
      m_apply(std::move(apply)), m_values(new QTreeWidget), m_summary(makeLabel({}, QPalette::PlaceholderText)),
      m_keep(new QPushButton("Keep")), m_exclude(new QPushButton("Exclude"))
{
    setObjectName("Column filter");
    const ColumnChoice before = current != nullptr ? current->choice : ColumnChoice();
    for (const GridCell& value : before.values)
        m_ticked[textOf(value)] = value;
    if (current != nullptr)
        std::erase(m_otherFilters, current->filter);
    if (rows.scope)
        m_otherFilters.push_back(*rows.scope);
    std::ranges::copy_if(rows.filters, std::back_inserter(m_rowFilters), [&](const ColumnFilter& filter) {
        return rows.view.kind != ViewKind::Records && &filter != current;
    });

    const ColumnType& type = where.column->type;
    const QString form = type.isNumeric() ? "" : type.type == DataType::Time ? " hh:mm" : " yyyy-mm-dd";
    m_contains = makeField("Contains", "Contains…", before.contains);
    m_from = makeField("From", "From" + form, before.from);
    m_to = makeField("To", "To" + form, before.to);
    const bool hasRange = type.type != DataType::Text && type.type != DataType::Boolean;
    m_contains->setVisible(type.type == DataType::Text);
    m_from->setVisible(hasRange);
    m_to->setVisible(hasRange);
    setFocusProxy(hasRange ? m_from : type.type == DataType::Text ? m_contains : static_cast<QWidget*>(m_values));

    m_summary->setObjectName("Filter summary");
    m_values->setObjectName("Column values");
    m_values->setAccessibleName("Values of the column");
    m_values->setColumnCount(2);
    m_values->setHeaderHidden(true);
    m_values->setRootIsDecorated(false);
    m_values->setUniformRowHeights(true);
    m_values->setSelectionMode(QAbstractItemView::MultiSelection);
    m_values->setFixedSize(charactersWide(this, 44), fontMetrics().height() * 11);
    m_values->header()->setStretchLastSection(false);
    m_values->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_values->setColumnWidth(1, charactersWide(this, 10));
    m_summary->setFixedSize(m_values->width(), 2 * fontMetrics().lineSpacing());

    auto* fields = new QHBoxLayout;
    for (QLineEdit* field : {m_contains, m_from, m_to})
        fields->addWidget(field);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(m_keep);
    buttons->addWidget(m_exclude);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(fields);
    layout->addWidget(m_values);
    layout->addWidget(m_summary);
    layout->addLayout(buttons);

    connect(m_values, &QTreeWidget::itemSelectionChanged, this, &FilterEditor::followTicks);
    connect(m_keep, &QPushButton::clicked, this, [this] { this->apply(false); });
    connect(m_exclude, &QPushButton::clicked, this, [this] { this->apply(true); });
    connect(&m_lane, &JobLane::failed, this, &FilterEditor::showError);
    m_summary->setText("Counting the values…");
    count();
}

QLineEdit* FilterEditor::makeField(const QString& name, const QString& hint, const std::string& text)
{
    auto* field = new QLineEdit(toQString(text), this);
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setPlaceholderText(hint);
    connect(field, &QLineEdit::textChanged, this, &FilterEditor::count);
    return field;
}

ColumnChoice FilterEditor::choice() const
{
    ColumnChoice chosen{.contains = m_contains->text().toStdString(),
                        .from = m_from->text().trimmed().toStdString(),
                        .to = m_to->text().trimmed().toStdString()};
    for (const auto& ticked : m_ticked)
        chosen.values.push_back(ticked.second);
    return chosen;
}

void FilterEditor::count()
{
    m_keep->setEnabled(!choice().isEmpty());
    m_exclude->setEnabled(m_keep->isEnabled());
    m_lane.start(
        [whole = m_whole, where = m_where, chosen = choice(), filters = m_otherFilters, rowFilters = m_rowFilters](
            const Job& job) { return countValues(whole->model, where, chosen, filters, rowFilters, job); },
        [this](ValueCounts counts) { present(std::move(counts)); });
}

void FilterEditor::present(ValueCounts counts)
{
    {
        const QSignalBlocker blocker(m_values);
        m_values->clear();
        m_counts = std::move(counts);
        for (const ValueCounts::Entry& entry : m_counts.entries) {
            const std::string title = valueTitle(entry.value, m_where.column->type);
            auto* item = new QTreeWidgetItem({visibleValue(title), toQString(formatCount(entry.rows))});
            item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
            item->setToolTip(0, plainTip(item->text(0)));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            item->setCheckState(0, Qt::Unchecked);
            m_values->addTopLevelItem(item);
            if (m_ticked.contains(textOf(entry.value)))
                item->setSelected(true);
        }
    }
    followTicks();
}

void FilterEditor::followTicks()
{
    for (int row = 0; row < m_values->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_values->topLevelItem(row);
        const GridCell& value = m_counts.entries[row].value;
        item->setCheckState(0, item->isSelected() ? Qt::Checked : Qt::Unchecked);
        if (item->isSelected())
            m_ticked[textOf(value)] = value;
        else
            m_ticked.erase(textOf(value));
    }
    std::string summary = formatCount(m_counts.distinct, "value") + " in " + formatCount(m_counts.rows, "row") + '.';
    if (m_counts.distinct > m_counts.entries.size())
        summary += " The commonest " + formatCount(m_counts.entries.size()) + " are listed.";
    if (!m_ticked.empty())
        summary += " The filter takes the " + formatCount(m_ticked.size(), "ticked value") + '.';
    m_summary->setText(toQString(summary));
    m_keep->setEnabled(!choice().isEmpty());
    m_exclude->setEnabled(m_keep->isEnabled());
}

void FilterEditor::showError(const Error& error)
{
    m_summary->setText(sentence(error.cause) + u' ' + sentence(error.remedy));
}

void FilterEditor::apply(bool excludes)
try {
    ColumnChoice chosen = choice();
    chosen.excludes = excludes;
    if (!chosen.isEmpty())
        m_apply(filterByColumn(*m_whole->profile, m_where, std::move(chosen)));
} catch (const Error& error) {
    showError(error);
}

void FilterEditor::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        apply(m_exclude->hasFocus());
    else
        QWidget::keyPressEvent(event);
}

} // namespace pathlens::ui
