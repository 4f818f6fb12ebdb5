import VitrineJSON
import VitrineRx
import VitrineSupport

/// Whoever does something that is recorded, with the means to record it.
package struct Author {
    /// Empty for a stranger.
    package let name: String

    /// How they got in.
    private let via: String?
    private let subject: String?
    private let address: String?
    private let log: AuditLog

    init(_ holder: Rights.Holder, at address: String?, in log: AuditLog) {
        (self.address, self.log) = (address, log)
        (name, via, subject) =
            switch holder {
            case .user(let person): (person.name, person.authenticator.rawValue, person.subject)
            case .token(let scope): (scope.name, "token", nil)
            case .stranger, .share, .display: ("", nil, nil)
            }
    }

    /// Tells them from a namesake.
    package var identity: String { "\(via ?? "") \(subject ?? name)" }

    package func note(_ deed: Deed) { _ = storing(deed).subscribe() }

    /// Records what `work` has done, and only then succeeds. Both go on if nobody waits any longer, or hanging up
    /// would keep a deed out of the log.
    package func recording<Value>(_ work: Single<Value>, as deed: @escaping (Value) -> Deed?) -> Single<Value> {
        .create { observer in
            _ = work.flatMap { value in (deed(value).map(storing) ?? .just(())).map { value } }.subscribe(observer)
            return Disposables.create()
        }
    }

    private func storing(_ deed: Deed) -> Single<Void> {
        func text(_ text: String?) -> JSON { JSON(text?.cut(to: 300).onOneLine) }
        return .deferred {
            log.add(
                [
                    "who": text(name.isEmpty ? nil : name), "via": JSON(via), "subject": text(subject),
                    "address": JSON(address), "what": .string(deed.kind.rawValue), "target": text(deed.target),
                    "detail": text(deed.detail),
                ], as: deed.kind.sort)
        }
    }
}
