import VitrineBoards
import VitrineHTTP
import VitrineRx
import VitrineWidgets

/// One client of `/events`. While it keeps up it gets every event in order; once behind, only the newest of each id.
final class EventReader: EventStreamDelegate {
    /// How much may wait for a reader before it counts as behind. The bytes are shared with every other reader.
    private static let allowance = 256 << 10
    private static let writeSize = 64 << 10
    /// Several times the ids that can exist, so only a reader that stalls while ids come and go reaches it.
    private static let mostEventsWaiting = 50_000

    private let stream: any EventStream
    private let ids: Set<String>?
    private let traffic: Traffic
    private let onClose: (EventReader) -> Void
    private var queue: ArraySlice<(id: String, frame: [UInt8])> = []
    private var queuedBytes = 0
    /// Where each id is in the queue. Nil unless the reader is behind.
    private var places: [String: Int]?
    private var demands: [String: (widget: WidgetModel, demand: DisposeBag)] = [:]

    init(stream: any EventStream, ids: Set<String>?, traffic: Traffic, onClose: @escaping (EventReader) -> Void) {
        self.stream = stream
        self.ids = ids
        self.traffic = traffic
        self.onClose = onClose
        stream.delegate = self
    }

    func follows(_ id: String) -> Bool { ids?.contains(id) ?? true }

    func widgets(on wall: VisibleWall) -> [WidgetModel] {
        ids?.sorted().flatMap(wall.widgets(answeringTo:)) ?? wall.widgets
    }

    /// Drops what is waiting of these ids, and stops keeping them fresh.
    func forget(where isHidden: (String) -> Bool) {
        demands = demands.filter { !isHidden($0.key) }
        guard queue.contains(where: { isHidden($0.id) }) else { return }
        queue = queue.filter { !isHidden($0.id) }[...]
        fallBehind()
    }

    /// A reader is a viewer: the sources behind its widgets poll for as long as it stays.
    func keepFresh(_ widget: WidgetModel) {
        guard widget.needsAttention, demands[widget.id]?.widget !== widget else { return }
        let demand = DisposeBag()
        let replaced = demands.updateValue((widget, demand), forKey: widget.id)
        withExtendedLifetime(replaced) { widget.keepFresh().disposed(by: demand) }
    }

    func add(_ frame: [UInt8], for id: String) {
        if places == nil, queuedBytes > Self.allowance {
            flush()
            if queuedBytes > Self.allowance { fallBehind() }
        }
        if let place = places?[id] {
            queuedBytes += frame.count - queue[place].frame.count
            queue[place].frame = frame
            traffic.conflated += 1
        } else if queue.count < Self.mostEventsWaiting {
            places?[id] = queue.endIndex
            queue.append((id, frame))
            queuedBytes += frame.count
        } else {
            stream.close()
        }
    }

    func flush() {
        while stream.isWritable, var bytes = takeNext() {
            while bytes.count < Self.writeSize, let next = takeNext() { bytes += next }
            stream.write(bytes)
        }
        if queue.isEmpty { (queue, places) = ([], nil) }
    }

    func ping() { stream.ping() }

    func close() {
        flush()
        stream.close()
    }

    func streamBecameWritable() { flush() }

    func streamClosed() {
        demands = [:]
        onClose(self)
    }

    private func takeNext() -> [UInt8]? {
        guard let (id, frame) = queue.first else { return nil }
        // A slice holds on to what it has dropped.
        queue[queue.startIndex].frame = []
        queue.removeFirst()
        queuedBytes -= frame.count
        places?[id] = nil
        traffic.events += 1
        return frame
    }

    private func fallBehind() {
        let waiting = queue
        (queue, queuedBytes, places) = ([], 0, [:])
        for (id, frame) in waiting { add(frame, for: id) }
    }
}

extension EventStream {
    /// A comment with no blank line after it, since some client libraries would take that for an empty event.
    func ping() {
        if isWritable { write(Array(": ping\n".utf8)) }
    }
}
