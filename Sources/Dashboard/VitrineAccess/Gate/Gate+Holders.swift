// Whom a pass stands for under the present configuration.
extension Gate {
    /// Nil once the pass is void.
    func holder(of pass: Pass) -> Rights.Holder? {
        switch pass {
        case .token(let digest):
            return (digest == adminDigest ? .admin : access.tokens[digest]).map { .token($0) }
        case .stored(let id):
            return credentials[id].flatMap(holder)
        case .proxied(let user, let proxy, let settings):
            guard access.proxy?.readsLike(settings) == true, server.trusts(proxy) else { return nil }
            return .user(person(user.name, .proxy, in: user.groups))
        }
    }

    func holder(of credential: Credential) -> Rights.Holder? {
        switch credential.grant {
        case .share(let scope): return .share(scope)
        case .display(let id): return .display(id: id)
        case .oidc: return oidcSignIns.identity(of: credential.id).map { .user(person($0)) }
        case .signIn(let name, let seal):
            let users = access.users
            guard !users.isEmpty else {
                return seal == adminDigest ? .user(person(name, .password, in: [], hasAdminRole: true)) : nil
            }
            guard let user = users[name], user.hash.text.digest == seal else { return nil }
            return .user(person(name, .password, in: user.groups, hasAdminRole: user.role == .admin))
        }
    }

    func person(_ identity: OIDCIdentity) -> Person {
        var person = person(identity.name, .oidc, in: identity.groups)
        person.subject = identity.subject
        return person
    }

    private func person(
        _ name: String, _ authenticator: Person.Authenticator, in groups: Set<String>, hasAdminRole: Bool = false
    ) -> Person {
        Person(
            name: name, authenticator: authenticator, groups: groups,
            isAdmin: hasAdminRole || !groups.isDisjoint(with: access.adminGroups))
    }
}
