#pragma once

#include "core/report/prose.h"

#include <QLabel>

namespace pathlens::ui {

/// Takes the analyst to what a number or a name stands for.
using Follow = std::function<void(const Destination&)>;

/// Paragraphs whose numbers and names are links.
class ProseLabel : public QLabel {
public:
    ProseLabel(const QString& name, Follow follow);

    /// A paragraph's subject is not shown.
    void present(std::vector<Paragraph> paragraphs);

protected:
    void changeEvent(QEvent* event) override;

private:
    void compose();

    std::vector<Paragraph> m_paragraphs;
    std::vector<const Destination*> m_links; ///< By the number that is each link's address.
};

} // namespace pathlens::ui
