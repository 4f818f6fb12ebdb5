import VitrineHTTP
import VitrineSupport

/// A stream that ends as soon as its reader loses the right to it.
final class GuardedStream: EventStream, RightsObserver {
    private let stream: any EventStream
    private let isAllowed: () -> Bool
    private let observers: WeakObservers<any RightsObserver, Void>
    private var isClosed = false

    init(_ stream: any EventStream, gate: Gate, isAllowed: @escaping () -> Bool) {
        self.stream = stream
        self.isAllowed = isAllowed
        observers = gate.observers
        observers.add(self)
    }

    deinit { observers.noteDeparture() }

    var isWritable: Bool { stream.isWritable }

    var delegate: (any EventStreamDelegate)? {
        get { stream.delegate }
        set { stream.delegate = newValue }
    }

    func write(_ bytes: [UInt8]) {
        if !isClosed { stream.write(bytes) }
    }

    func write(_ batch: FrameBatch) {
        if !isClosed { stream.write(batch) }
    }

    func close() {
        guard !isClosed else { return }
        isClosed = true
        stream.close()
    }

    func reviewRights() {
        if !isAllowed() { close() }
    }
}
