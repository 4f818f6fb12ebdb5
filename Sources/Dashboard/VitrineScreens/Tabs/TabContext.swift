import VitrineAccess
import VitrineBoards
import VitrineClient
import VitrineJSON
import VitrineRx
import VitrineWidgets

/// What a ``DashboardTab`` knows of its visitor, and what it may use.
public struct TabContext {
    /// It keeps to `--offline`.
    public let client: any HTTPClient

    private let rights: Rights
    private let wall: VisibleWall

    init(rights: Rights, wall: VisibleWall, client: any HTTPClient) {
        (self.rights, self.wall, self.client) = (rights, wall, client)
    }

    /// The name of the person who is signed in, if one is.
    public var userName: String? { rights.person?.name }
    /// Whether the visitor is an admin.
    public var isAdmin: Bool { rights.isAdmin }
    /// The visitor's groups.
    public var groups: Set<String> { rights.holder.groups }
    /// For timers.
    public var scheduler: any SchedulerType { wall.services.clock.scheduler }

    /// A widget as `/events` reports it, whose source is fetched for as long as this is subscribed to. It is null while
    /// there is no such widget that this visitor may see.
    public func report(ofWidget id: String) -> Driver<JSON> {
        Observable.merge(wall.outlines.map { _ in }, wall.membershipChanges).map { [wall] in wall.widget(id) }
            .distinctUntilChanged { $0 === $1 }
            .flatMapLatest { model -> Observable<JSON> in
                guard let model else { return .just(.null) }
                let reports = model.states.filter { _ in !model.isOnFirstReading }.map { _ in model.report }
                return .merge(reports, .create { _ in model.keepFresh() })
            }
            .asDriver(onErrorJustReturn: .null)
    }
}
