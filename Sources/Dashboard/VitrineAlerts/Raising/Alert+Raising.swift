import VitrineBoards
import VitrineJSON
import VitrineSources
import VitrineSupport
import VitrineWidgets

extension Alert {
    init(
        raising row: String?, of widget: WidgetModel, _ assessment: Assessment, since: Timestamp,
        in ledger: AlertLedger, under policy: AlertPolicy
    ) {
        let subject = Subject(widget: widget.id, row: row)
        let title = widget.title(in: widget.state)
        let fault =
            assessment.fault(of: row) ?? Fault(reason: .missing, title: title, value: nil, valueText: nil, detail: nil)
        let identity: JSON = [.string(widget.id), JSON(row), .integer(since), .integer(ledger.lastNumber)]
        self.init(
            id: String(identity.digest.prefix(16)), subject: subject, route: widget.boardRoute, about: widget.historyID,
            fault: fault,
            worst: fault.reason, since: since, sampledAt: widget.sampleTime(of: row))

        let last = ledger.lastEnded[subject]
        let horizon = policy.horizon(after: last?.relapses ?? 0, at: widget.clock.now())
        if let last, last.ending == nil, last.ended ?? .min > horizon {
            relapses = last.relapses + 1
        } else if policy.takesOver, ledger.open[widget.id] == nil, ledger.lastEndOfWidget[widget.id] ?? .min > horizon {
            // Rows that fail in turn would strobe the wall just as well.
            relapses = 1
        }
    }
}

extension WidgetModel {
    /// Its board, with the choice that shows it.
    var boardRoute: String { choice.added(to: Destination.board(context.boardID).route).description }
}
