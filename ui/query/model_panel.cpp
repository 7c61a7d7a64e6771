#include "ui/query/model_panel.h"

#include "core/base/text.h"
#include "ui/query/command_bar.h"
#include "ui/query/diagram_view.h"
#include "ui/session/save_file.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

namespace pathlens::ui {
namespace {

std::vector<ListedTable> listedTablesOf(const RelationalModel& model)
{
    std::vector<ListedTable> listed;
    for (const RelationalTable& table : model.tables) {
        listed.push_back({{toQString(table.name), {}, toQString(table.path)}, {}});
        for (const RelationalColumn& column : table.columns)
            listed.back().columns.push_back({toQString(column.name), {}, toQString(column.path)});
    }
    return listed;
}

QString describeModel(const RelationalModel& model)
{
    std::size_t columns = 0;
    for (const RelationalTable& table : model.tables)
        columns += table.columns.size();
    return toQString(formatCount(model.tables.size(), "table") + " with " + formatCount(columns, "column")) +
           ", as the export's route “tables” makes them. A ? marks a column that may be NULL.";
}

} // namespace

ModelPanel::ModelPanel(Session& session, std::function<void()> showTree)
    : Panel(session, "Diagram", Follows::Snapshot), m_showTree(std::move(showTree)), m_source(new QComboBox),
      m_elevates(new QCheckBox("Elevate")), m_reuses(new QCheckBox("Reuse")),
      m_list(new TableList("Tables", "Find table")), m_view(new DiagramView), m_detail(new ElidedLabel),
      m_goToPath(new QPushButton("Show in Tree"))
{
    m_detail->setObjectName("Model detail");
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_detail, 1);
    footer->addWidget(m_goToPath);
    body()->addWidget(new ErrorNotice("Diagram save error", m_saving));
    auto* work = new QWidget;
    auto* layout = new QVBoxLayout(work);
    layout->setContentsMargins({});
    layout->addLayout(makeTools());
    layout->addWidget(m_view, 1);
    layout->addLayout(footer);
    body()->addWidget(besideNames(m_list, work), 1);
    setFocusProxy(m_list);

    connect(m_view, &DiagramView::clicked, this, &ModelPanel::select);
    connect(m_view, &DiagramView::activated, this, &ModelPanel::goToPath);
    connect(m_goToPath, &QPushButton::clicked, this, &ModelPanel::goToPath);
    connect(m_list, &TableList::columnActivated, this, &ModelPanel::goToPath);
    connect(m_list, &TableList::currentChanged, this, [this](std::size_t table, std::optional<std::size_t> column) {
        select(static_cast<TableId>(table), column);
        m_view->reveal(static_cast<TableId>(table));
    });
}

QLayout* ModelPanel::makeTools()
{
    m_source->setAccessibleName("Source of the model");
    m_source->addItem("From data and XSD", indexOf(ModelSource::Both));
    m_source->addItem("From the data", indexOf(ModelSource::Data));
    m_source->addItem("From the XSD", indexOf(ModelSource::Xsd));
    m_elevates->setObjectName("Elevate");
    m_elevates->setChecked(true);
    m_elevates->setToolTip("A child that occurs at most once lies in its parent's table");
    m_reuses->setToolTip("The elements of one XSD type share a table");
    auto* fit = new QPushButton("Fit");
    auto* saveAs = new QPushButton("Save Diagram…");
    connect(m_source, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
    for (const QCheckBox* box : {m_elevates, m_reuses})
        connect(box, &QCheckBox::toggled, this, [this] { invalidate(); });
    connect(fit, &QPushButton::clicked, m_view, &DiagramView::fitAll);
    connect(saveAs, &QPushButton::clicked, this, &ModelPanel::save);

    auto* tools = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_source, m_elevates, m_reuses})
        tools->addWidget(widget);
    tools->addStretch();
    tools->addWidget(fit);
    tools->addWidget(saveAs);
    return tools;
}

void ModelPanel::refresh()
{
    const SnapshotPtr snapshot = session().snapshot();
    const bool hasXsd = snapshot->xsd != nullptr;
    m_source->setVisible(hasXsd);
    m_reuses->setVisible(hasXsd);
    m_detail->setText("Laying out the diagram…");
    const RelationalOptions options{hasXsd ? static_cast<ModelSource>(m_source->currentData().toUInt())
                                           : ModelSource::Data,
                                    m_elevates->isChecked(), hasXsd && m_reuses->isChecked()};
    lane().start(
        [snapshot, options, metrics = m_view->metrics()](const Job& job) {
            auto model = buildRelationalModel(snapshot->profile.get(), snapshot->xsd.get(), options, job);
            IdVector<TableId, QSizeF> sizes;
            for (const RelationalTable& table : model->tables)
                sizes.add(metrics.sizeOf(table));
            return std::pair(Diagram{model, layOutDiagram(*model, sizes, job)}, listedTablesOf(*model));
        },
        [this](std::pair<Diagram, std::vector<ListedTable>> made) {
            present(std::move(made.first), std::move(made.second));
        });
}

void ModelPanel::clear()
{
    present({}, {});
}

void ModelPanel::present(Diagram diagram, std::vector<ListedTable> tables)
{
    m_model = diagram.model;
    m_path.reset();
    m_goToPath->setEnabled(false);
    m_detail->setText(m_model ? describeModel(*m_model) : QString());
    m_view->present(std::move(diagram));
    m_list->present(std::move(tables));
}

void ModelPanel::select(TableId table, std::optional<std::size_t> column)
{
    const RelationalTable& owner = m_model->tables[table];
    const RelationalColumn* field = column ? &owner.columns[*column] : nullptr;
    const std::string& path = field != nullptr && !field->path.empty() ? field->path : owner.path;
    m_view->mark(table, column);
    m_detail->setText(oneLine(field != nullptr ? owner.name + '.' + field->name + ": " + field->comment
                                               : owner.name + ": " + owner.comment,
                              2000));
    m_path = path.empty() ? std::nullopt : findDocumentPath(session().profile(), path);
    m_goToPath->setEnabled(m_path.has_value());
    if (m_path)
        session().selectPath(m_path);
}

void ModelPanel::goToPath()
{
    if (m_path)
        m_showTree();
}

void ModelPanel::save()
{
    const auto write = [this, model = m_model, snapshot = session().snapshot()](const QString& file, std::size_t kind) {
        m_saving.start(
            [model, snapshot, file, kind](const Job& job) {
                const std::string bytes =
                    kind == 2 ? diagramSource(*model) : drawDiagram(*model, kind == 0 ? "svg" : "png", job);
                saveFile(
                    *snapshot, file, [&](const Sink& sink) { sink(bytes); }, job);
                return true;
            },
            [](bool) {});
    };
    if (m_model)
        askWhereToSave(this, "Save Diagram", "model",
                       {"SVG image (*.svg)", "PNG image (*.png)", "Graphviz source (*.dot)"}, write);
}

} // namespace pathlens::ui
