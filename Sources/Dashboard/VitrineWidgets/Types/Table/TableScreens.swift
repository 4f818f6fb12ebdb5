import VitrineFlow
import VitrineJSON
import VitrineRx

struct TableScreens: WidgetScreens {
    let table: TableWidget

    func scene(for shown: WidgetModel, in coordinator: WidgetCoordinator) -> Scene {
        let scene = Scene(extending: shown.scene)
        let input = TableViewModel.Input(
            isVisible: scene.isVisible, sort: scene.input("sort", as: String.self),
            filter: scene.input("filter", as: String.self), showPage: scene.input("showPage", as: Int.self),
            zone: scene.input("zone", as: String.self))
        let page = TableViewModel(model: shown, table: table).transform(input: input).page
        scene.output("page", page.map(\.json))
        // A key that is not on the page is a stale click.
        scene.input("selectRow", as: String.self).asObservable().withLatestFrom(page) { key, page in
            page.rows.first { $0.key == key }
        }
        .compactMap { $0 }
        .subscribe(onNext: { [weak coordinator] row in
            if let board = row.route { return coordinator?.navigator.follow(board) ?? () }
            var record = shown.route
            record.query["row"] = row.key
            _ = coordinator?.navigate(to: record)
        })
        .disposed(by: scene.disposeBag)
        return scene
    }

    func screen(at route: Route, of model: WidgetModel, showing shown: WidgetModel) -> Scene? {
        guard let key = route.query["row"] else { return nil }
        let scene = Scene(kind: "record")
        let output = RecordViewModel(model: shown, key: key)
            .transform(input: .init(isVisible: scene.isVisible))
        scene.output("state", output.state.map(\.json))
        scene.output("title", output.title)
        scene.output("fields", output.fields.map { $0.map { JSON.array($0.map(\.json)) } ?? .null })
        return scene
    }
}
