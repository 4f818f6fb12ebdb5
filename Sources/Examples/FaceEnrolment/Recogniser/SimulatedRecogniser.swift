import VitrineRx

/// Plays a device, with no camera and no recognition: it gives advice every second, and makes a face up after four if
/// the area covers the middle of the picture.
final class SimulatedRecogniser: Recogniser {
    struct AreaTooSmall: Error, CustomStringConvertible {
        let description = "the area is too small"
    }

    private let scheduler: any SchedulerType
    private let advice = PublishRelay<String>()
    private let found = PublishRelay<Face>()
    private var scanning: (any Disposable)?
    private var hue = 150

    var feedback: Observable<String> { advice.asObservable() }
    var faces: Observable<Face> { found.asObservable() }

    init(scheduler: any SchedulerType) { self.scheduler = scheduler }

    func start(scanning area: Area) -> Single<Void> {
        .deferred { [self] in
            guard area.size >= 0.25 else { throw AreaTooSmall() }
            stop()
            scanning = Observable<Int>.interval(.seconds(1), scheduler: scheduler)
                .subscribe(with: self, onNext: { device, tick in device.look(at: area, second: tick + 1) })
            return .just(())
        }
    }

    func stop() {
        scanning?.dispose()
        scanning = nil
    }

    private func look(at area: Area, second: Int) {
        guard max(abs(area.x - 0.5), abs(area.y - 0.5)) < area.size / 2 else {
            return advice.accept("Move the frame over the face")
        }
        guard second.isMultiple(of: 4) else { return advice.accept("Hold still") }
        hue = (hue + 67) % 360
        found.accept(Face(hue: hue))
    }
}
