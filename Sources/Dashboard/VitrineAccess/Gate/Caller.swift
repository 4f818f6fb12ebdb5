import VitrineHTTP

/// Who is behind a request, for as long as its answer lasts.
package struct Caller {
    fileprivate let gate: Gate
    fileprivate let pass: Pass?
    fileprivate let address: String

    /// As they are now.
    package var rights: Rights { gate.rights(of: pass) }

    package var author: Author { Author(rights.holder, at: address, in: gate.audit) }
}

extension Gate {
    /// It goes by the first credential that allows `permission`. A link is good only for what it shows, so it is none.
    package func caller(of request: Request, to permission: Permission) -> Caller {
        let inBody = permission.takesTokenInBody ? (try? request.tokenInBody()).flatMap(pass) : nil
        let chosen = (passes(in: request) + [inBody].compactMap(\.self)).first { pass in
            let rights = rights(of: pass)
            if case .share = rights.holder { return false }
            return rights.allow(permission)
        }
        return Caller(gate: self, pass: chosen, address: address(of: request))
    }

    /// Whether it has any credential that is in force.
    package func knowsSender(of request: Request) -> Bool { !passes(in: request).isEmpty }

    /// Who makes a request that needs an admin.
    package func admin(behind request: Request) -> Author { caller(of: request, to: .administer).author }
}

extension Permission {
    /// On the routes that are Smashing's too.
    var takesTokenInBody: Bool { self != .view && self != .act && self != .administer }
}
