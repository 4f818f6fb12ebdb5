import VitrineLoop
import VitrineRx
import VitrineSupport

/// Why a sign-in failed, in words for whoever tried.
package struct SignInFailure: Error, Equatable, CustomStringConvertible {
    package let description: String
}

/// Checks passwords: off the loop, one at a time, and ever more slowly for those who get them wrong.
package final class PasswordCheck {
    private static let longestQueue = 32

    private let gate: Gate
    private let workers: any Offloading
    private let log: Log
    private let byAddress: Throttle
    private let byName: Throttle
    /// Each check takes 64 MiB.
    private let queue = TurnQueue()

    package init(gate: Gate, workers: any Offloading, log: Log) {
        self.gate = gate
        self.workers = workers
        self.log = log
        byAddress = Throttle(freeAttempts: 5, longestWait: .seconds(30), scheduler: gate.clock.scheduler)
        byName = Throttle(freeAttempts: 5, longestWait: .seconds(4), scheduler: gate.clock.scheduler)
    }

    /// Whether the admin token is the only password, there being no users.
    package var asksForToken: Observable<Bool> { gate.accessStates.map(\.users.isEmpty) }

    /// What the login page calls the issuer, if there is one.
    package var singleSignOnTitle: Observable<String?> { gate.accessStates.map(\.oidc?.title) }

    private var users: [String: AccessSettings.User] { gate.access.users }

    /// Gives what the password earns, or fails with a ``SignInFailure``.
    ///
    /// An address that must wait is refused. A name that must wait is only delayed, or anyone could lock its owner out.
    package func check(name: String, password: String, from address: String) -> Single<Grant> {
        .deferred { [self] in
            let (place, name) = (Throttle.key(forAddress: address), users.isEmpty ? "admin" : name.stripped)
            let wait = byAddress.wait(for: place)
            guard wait == .zero else {
                let seconds = (wait.milliseconds + 999) / 1000
                throw SignInFailure(description: "Too many attempts. Try again in \(seconds) s.")
            }
            let nameKey = name.digest
            let delay = byName.wait(for: nameKey).milliseconds
            byAddress.count(place)
            byName.count(nameKey)
            let check = seal(of: name, provedBy: password)
            let slowed =
                delay > 0 ? check.delaySubscription(.milliseconds(delay), scheduler: gate.clock.scheduler) : check
            return slowed.map { [self] seal in
                guard let seal else { throw failure(of: name, from: address) }
                byAddress.forgive(place)
                byName.forgive(nameKey)
                return .signIn(name: name, seal: seal)
            }
        }
    }

    /// People type passwords into the name's field, so only the audit log gets a name, and only a user's.
    private func failure(of name: String, from address: String) -> SignInFailure {
        log.warning("A sign-in from \(address) failed.")
        Author(.stranger, at: address, in: gate.audit).note(
            Deed(.signInRefused, users[name] == nil ? nil : name, detail: "The name or the password was wrong."))
        return SignInFailure(
            description: users.isEmpty ? "That is not the admin token." : "The name or the password is wrong.")
    }

    /// Nil for a wrong password.
    private func seal(of name: String, provedBy password: String) -> Single<String?> {
        .deferred { [self] in
            let user = users[name]
            // An unknown name costs as much as a known one, so that timing does not tell them apart.
            guard let hash = (user ?? users.values.first)?.hash else {
                return .just(password.stripped.digest == gate.adminDigest ? gate.adminDigest : nil)
            }
            guard queue.count < Self.longestQueue else {
                throw SignInFailure(description: "Too many people are signing in. Try again shortly.")
            }
            return queue.run(workers.offload { hash.matches(password) }, isBinding: true)
                .map { $0 && user != nil ? hash.text.digest : nil }
        }
    }
}
