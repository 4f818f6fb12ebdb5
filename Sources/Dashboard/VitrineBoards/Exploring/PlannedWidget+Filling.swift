import VitrineConfig
import VitrineSources
import VitrineSupport
import VitrineWidgets

// What a planned widget is made from, once somebody wants it running.
extension PlannedWidget {
    var unfilled: WidgetDefinition { fitted(definition) }

    func filled() throws -> (widget: WidgetDefinition, sources: [SourceDefinition]) {
        if let lacking { throw ConfigFault("$\(lacking.name) has no value") }
        let widget = fitted(try recipe.entry.filled(with: key.values).definition)
        let sources = try widget.sources.map { reference in
            let source = try recipe.sources.definition(of: reference, with: key.values)
            guard let range = key.range, basis.boardHasRange else { return source }
            return source.following(range, asSeries: widget.widget.plotsRange || !widget.transform.isEmpty)
        }
        return (widget, sources)
    }

    private func fitted(_ widget: WidgetDefinition) -> WidgetDefinition {
        var widget = widget
        (widget.title, widget.size, widget.coarseSize) = (title, recipe.size, recipe.coarseSize)
        if !recipe.keepsLink { widget.link = nil }
        widget.link?.carried = choice.keeping(recipe.carries)
        return widget
    }

    func name(ofSource number: Int) -> String { "\(id)@\(number)" }

    func copy(reading sources: [SourceDefinition], isRecorded: (String) -> Bool) -> WidgetCopy {
        let traits = sources.map(\.traits)
        let sourceRange = sources.only?.ownRange
        // A source that gives the whole range has the past already, and need not be polled to keep it.
        let hasOwnPast =
            (traits.contains(where: \.plotsRange) || definition.shift != nil) && !definition.decidesHistory
        let measuresOtherRange =
            choice.from != nil && basis.followsBoardRange && traits.contains(where: \.dependsOnRangeLength)
        let own = basis.boardHasRange ? sourceRange.map(OwnRange.last) ?? definition.ownRange?.value : nil
        let remarks = [own?.remark, definition.shift.map { "\($0.value) earlier" }].compactMap(\.self)
        return WidgetCopy(
            id: id, choice: choice, values: key.values,
            range: basis.boardHasRange && sourceRange == nil ? key.range : nil,
            subject: subject, isRecorded: !hasOwnPast && !measuresOtherRange && lacking == nil && isRecorded(subject),
            rangeRemark: remarks.isEmpty ? nil : remarks.joined(separator: ", "))
    }
}
