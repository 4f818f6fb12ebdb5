import VitrineFlow
import VitrineRx

/// Runs the device while someone is looking at the scan screen, and only then.
struct ScanViewModel: ViewModel {
    struct Input {
        let areaChanged: Signal<Area>
        let cancel: Signal<Void>
        let isVisible: Driver<Bool>
    }

    struct Output {
        let area: Driver<Area>
        let toast: Signal<String>
        /// The view model of the screen that names the face.
        let scannedFace: Signal<NameViewModel>
        let cancelled: Signal<Void>
    }

    private enum Report {
        case feedback(String)
        case face(Face)
        case failure(any Error)
    }

    let recogniser: any Recogniser
    let scheduler: any SchedulerType

    func transform(input: Input) -> Output {
        let area = input.areaChanged.asDriver(onErrorDriveWith: .empty()).startWith(Area()).distinctUntilChanged()
        let reports = Observable.combineLatest(area.asObservable(), input.isVisible.asObservable())
            .flatMapLatest { area, isVisible in isVisible ? scan(area) : .empty() }
            .take(until: input.cancel.asObservable())
            .asSignal(onErrorSignalWith: .empty())

        // Advice is dropped rather than held back, since five seconds later it may be wrong.
        let feedback = reports.compactMap { if case .feedback(let text) = $0 { text } else { nil } }
            .throttle(.seconds(5), latest: false, scheduler: scheduler)
        let failures = reports.compactMap { if case .failure(let error) = $0 { "Cannot scan: \(error)" } else { nil } }
        let faces = reports.compactMap { if case .face(let face) = $0 { NameViewModel(face: face) } else { nil } }
        return Output(area: area, toast: .merge(feedback, failures), scannedFace: faces, cancelled: input.cancel)
    }

    /// One run of the device, up to its first face. However that ends, the device stops.
    private func scan(_ area: Area) -> Observable<Report> {
        // Deferred, so that the previous run has stopped before the device hears of this one.
        Observable.deferred { recogniser.start(scanning: area).asObservable() }
            .flatMap { Observable.merge(recogniser.feedback.map(Report.feedback), recogniser.faces.map(Report.face)) }
            .take(until: { if case .face = $0 { true } else { false } }, behavior: .inclusive)
            .catch { .just(.failure($0)) }
            .do(onDispose: recogniser.stop)
    }
}
