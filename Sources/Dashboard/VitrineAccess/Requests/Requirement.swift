import VitrineHTTP

/// What a route asks of whoever calls it.
package enum Requirement: String {
    case nothing
    case viewing
    /// Or else any share link, and the route sees to what that covers.
    case viewingOrLink = "viewing or link"
    /// Pushing to the route's `:id`.
    case pushing
    case reloading
    /// A person or a token, and the route sees to what the action allows.
    case acting
    case admin

    func permission(for request: Request) -> Permission? {
        switch self {
        case .nothing: nil
        case .viewing, .viewingOrLink: .view
        case .pushing: .push(id: request.parameters["id"] ?? "")
        case .reloading: .reloadPages
        case .acting: .act
        case .admin: .administer
        }
    }
}

extension Gate {
    /// Returns the request's credentials if they allow it, and otherwise throws the refusal.
    func require(_ permission: Permission, of request: Request) throws(HTTPError) -> [Pass] {
        var passes = passes(in: request)
        if allows(permission, toAnyOf: passes) { return passes }
        let tokenInBody = permission.takesTokenInBody ? try request.tokenInBody() : nil
        if let pass = tokenInBody.flatMap(pass) { passes.append(pass) }
        if allows(permission, toAnyOf: passes) { return passes }

        guard passes.isEmpty else { throw HTTPError(403, permission.refusal) }
        guard request.bearerToken ?? tokenInBody == nil else {
            throw HTTPError(
                401,
                "The token is wrong; use one from access.tokens, the server's VITRINE_TOKEN, "
                    + "or else the admin-token file in its data folder.")
        }
        let alternative = permission.takesTokenInBody ? #""auth_token" in the JSON body"# : "sign in"
        throw HTTPError(401, #"This needs a token; send "Authorization: Bearer TOKEN", or \#(alternative)."#)
    }
}

extension Permission {

    fileprivate var refusal: String {
        switch self {
        case .view: "This credential may not read that; sign in, or use a token with read: true."
        case .push(let id):
            "This credential may not push to \"\(id.prefix(64))\"; use a token whose push patterns match."
        case .reloadPages: #"This credential may not reload pages; use a token with push: ["*"] or admin: true."#
        case .act: "A display or a share link may not run an action; sign in, or use a token."
        case .administer: "Only an admin may do that; sign in as one, or use a token with admin: true."
        }
    }
}
