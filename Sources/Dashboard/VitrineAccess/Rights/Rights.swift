/// What a request or a session may do.
package struct Rights: Equatable {
    /// Large cases are indirect, since every viewer has one.
    package enum Holder: Equatable {
        case stranger
        indirect case user(Person)
        indirect case token(TokenScope)
        /// A share link, which is good for its embed and nothing else.
        indirect case share(BoardScope)
        /// A paired screen, which sees what a viewer sees.
        case display(id: String)
    }

    package let holder: Holder
    package let isViewingOpen: Bool
    package let clearance: Clearance

    package var isAdmin: Bool { holder.isAdmin }

    /// Nil unless somebody is signed in.
    package var person: Person? {
        if case .user(let person) = holder { person } else { nil }
    }

    package func allow(_ permission: Permission) -> Bool {
        if permission == .view && isViewingOpen || isAdmin { return true }
        switch holder {
        case .stranger, .share: return false
        case .user: return permission == .view || permission == .act
        case .display: return permission == .view
        case .token(let scope): return scope.allows(permission)
        }
    }

    /// Whether it is an admin or in one of these groups. Only people and tokens have any.
    package func isAdmin(orAmong groups: Set<String>) -> Bool { isAdmin || !holder.groups.isDisjoint(with: groups) }
}

extension Rights.Holder {
    var isAdmin: Bool {
        switch self {
        case .user(let person): person.isAdmin
        case .token(let scope): scope.administers
        case .stranger, .share, .display: false
        }
    }

    package var groups: Set<String> {
        switch self {
        case .user(let person): person.groups
        case .token(let scope): scope.groups
        case .stranger, .share, .display: []
        }
    }
}

/// Something whose rights may change while it lasts.
protocol RightsObserver: AnyObject {
    func reviewRights()
}
