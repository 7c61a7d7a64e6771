#include "ui/export/choices_editor.h"

#include "core/base/text.h"
#include "ui/export/column_choice_model.h"
#include "ui/widgets/item_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSortFilterProxyModel>

namespace pathlens::ui {
namespace {

class DataTypeDelegate : public RowDelegate {
public:
    using RowDelegate::RowDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override
    {
        auto* box = new QComboBox(parent);
        for (auto type = indexOf(DataType::Boolean); type <= indexOf(DataType::Text); ++type)
            box->addItem(toQString(dataTypeName(DataType{type})));
        return box;
    }
};

QLabel* captionFor(const QString& text, QWidget* buddy)
{
    auto* label = new QLabel(text);
    label->setBuddy(buddy);
    return label;
}

} // namespace

ChoicesEditor::ChoicesEditor(const SnapshotPtr& snapshot, const std::function<void()>& changed)
    : m_types(new QListWidget), m_minCoverage(new QDoubleSpinBox), m_columns(new ColumnChoiceModel(snapshot, this))
{
    m_types->setObjectName("Exported types");
    m_types->setFixedWidth(charactersWide(this, 26));
    for (const RecordType& type : snapshot->profile->types)
        (new QListWidgetItem(toQString(type.name), m_types))->setCheckState(Qt::Checked);
    m_minCoverage->setObjectName("Minimum coverage");
    m_minCoverage->setRange(0, 100);
    m_minCoverage->setDecimals(1);
    m_minCoverage->setSuffix("%");
    m_minCoverage->setKeyboardTracking(false);

    auto* side = new QVBoxLayout;
    side->addWidget(captionFor("&Types", m_types));
    side->addWidget(m_types, 1);
    side->addWidget(captionFor("&Minimum coverage", m_minCoverage));
    side->addWidget(m_minCoverage);
    auto* layout = new QHBoxLayout(this);
    layout->addLayout(side);
    layout->addWidget(makeColumns(), 1);

    connect(m_types, &QListWidget::itemChanged, this, [this, changed](QListWidgetItem* item) {
        // An export needs a type, so the last one stays checked.
        if (item->checkState() == Qt::Unchecked && choices().types.empty())
            item->setCheckState(Qt::Checked);
        changed();
    });
    connect(m_minCoverage, &QDoubleSpinBox::valueChanged, this, changed);
    connect(m_columns, &QAbstractItemModel::dataChanged, this, changed);
}

QWidget* ChoicesEditor::makeColumns()
{
    auto* found = new QSortFilterProxyModel(this);
    found->setSourceModel(m_columns);
    found->setDynamicSortFilter(false);
    found->setFilterCaseSensitivity(Qt::CaseInsensitive);
    found->setFilterKeyColumn(-1);
    auto* view = new ItemView("Exported columns");
    view->setModel(found);
    view->setRootIsDecorated(false);
    view->setColumnWidths({0, 32, 14});
    view->setItemDelegateForColumn(0, new RowDelegate(view, Qt::ElideLeft));
    view->setItemDelegateForColumn(1, new RowDelegate(view, Qt::ElideMiddle));
    view->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                          QAbstractItemView::SelectedClicked);
    view->setItemDelegateForColumn(ColumnChoiceModel::TypeSection, new DataTypeDelegate(view));
    view->setEmptyText("No column matches.");

    auto* find = new QLineEdit;
    find->setAccessibleName("Find a column");
    find->setPlaceholderText("Find a column. Double-click a name or data type to change it.");
    connect(find, &QLineEdit::textChanged, found, &QSortFilterProxyModel::setFilterFixedString);
    auto* tools = new QHBoxLayout;
    tools->addWidget(find, 1);
    for (const bool includes : {true, false}) {
        auto* button = new QPushButton(includes ? "Check &All" : "Check &None");
        button->setAutoDefault(false);
        button->setToolTip("Of the rows that are listed");
        connect(button, &QPushButton::clicked, this, [this, found, includes] {
            QList<int> rows;
            for (int row = 0; row < found->rowCount(); ++row)
                rows << found->mapToSource(found->index(row, 0)).row();
            m_columns->setIncluded(rows, includes);
        });
        tools->addWidget(button);
    }
    auto* columns = new QWidget;
    auto* layout = new QVBoxLayout(columns);
    layout->setContentsMargins({});
    layout->addLayout(tools);
    layout->addWidget(view, 1);
    return columns;
}

void ChoicesEditor::setChoices(const ExportSelection& choices)
{
    for (int row = 0; row < m_types->count(); ++row) {
        QListWidgetItem* item = m_types->item(row);
        if (!choices.types.empty() && std::ranges::count(choices.types, item->text().toStdString()) == 0)
            item->setCheckState(Qt::Unchecked);
    }
    m_minCoverage->setValue(choices.minCoverage * 100);
    m_columns->setChoices(choices);
}

ExportSelection ChoicesEditor::choices() const
{
    ExportSelection choices = m_columns->choices();
    choices.minCoverage = m_minCoverage->value() / 100;
    for (int row = 0; row < m_types->count(); ++row) {
        if (m_types->item(row)->checkState() == Qt::Checked)
            choices.types.push_back(m_types->item(row)->text().toStdString());
    }

    if (std::cmp_equal(choices.types.size(), m_types->count()))
        choices.types.clear();
    return choices;
}

} // namespace pathlens::ui
