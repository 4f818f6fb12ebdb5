import VitrineLoop
import VitrineSupport

/// What the server knows of a connection, be it one that exchanges requests or one that has become a stream.
protocol Client: TCPConnectionDelegate {
    var socket: TCPConnection { get }
    var wait: Wait? { get }
    /// Called when `wait` has lasted too long.
    func giveUp()
}

/// What a connection is waiting for. The numbers change with progress, which makes it a new wait with a new deadline.
enum Wait: Equatable {
    case nextRequest(Int)
    case head(request: Int)
    case body(request: Int)
    case answer(request: Int)
    case reader(drained: Int)
    /// We have said everything, and the peer has yet to close.
    case goodbye

    var limit: Duration {
        switch self {
        // Longer than the minute for which proxies keep a connection, so that they are the ones to close it.
        case .nextRequest: .seconds(75)
        case .head: .seconds(10)
        case .body: .seconds(30)
        case .answer: .seconds(60)
        case .reader: .seconds(120)
        case .goodbye: .seconds(5)
        }
    }

    /// What the client is told when the wait has lasted too long, if it is listening.
    var complaint: HTTPError? {
        switch self {
        case .head: HTTPError(408, "The request line and headers did not arrive within \(limit.inWords).")
        case .body: HTTPError(408, "The body did not arrive within \(limit.inWords).")
        case .answer: HTTPError(503, "The server found no answer within \(limit.inWords). Try again.")
        case .nextRequest, .reader, .goodbye: nil
        }
    }
}

extension TCPConnection {
    /// What the sending side is waiting for.
    var wait: Wait? {
        if queuedCount > 0 { return .reader(drained: drainedCount) }
        return isFinishing ? .goodbye : nil
    }
}
