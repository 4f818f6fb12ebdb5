import VitrineHTTP
import VitrineJSON
import VitrineRx

/// The routes that give a browser its cookie and take it away.
extension Gate {
    package func addRoutes(to routes: Routes) {
        routes.post("/claim", requires: .nothing, claim)
        routes.post("/logout", requires: .nothing, logOut)
    }

    /// Sets a display's cookie afresh, so that a screen that is in use never sees it run out.
    package func renewingCookie(of request: Request, in response: Response) -> Response {
        guard let key = keys(in: .display, of: request).first?.secret else { return response }
        return response.with(header: "Set-Cookie", cookieField(.display, keeping: key, for: request))
    }

    /// The same for an answer that is to come. For anyone but a display it is that answer itself.
    package func renewingCookie(of request: Request, in answer: Single<Response>) -> Single<Response> {
        keys(in: .display, of: request).isEmpty ? answer : answer.map { self.renewingCookie(of: request, in: $0) }
    }

    /// The body is the effect's value, or the effect itself.
    private func claim(_ request: Request) throws -> Single<Response> {
        let body = try? JSON(parsing: request.body)
        let claim = (body?["claim"] ?? body?["value"] ?? body)?.string ?? String(decoding: request.body, as: UTF8.self)
        guard let redeemed = credentials.redeem(claim) else {
            throw HTTPError(
                401, #"That claim is wrong, used or too old; send a new claim effect's value as {"claim": VALUE}."#)
        }
        return redeemed.map { [self] issued in
            let cookie = Cookie(for: issued.credential.grant) ?? .signIn
            return Response.noContent
                .with(header: "Set-Cookie", cookieField(cookie, keeping: issued.secret, for: request))
        }
        .explainingStoreErrors()
    }

    /// Ends those of these credentials that are sign-ins.
    func signOut(_ ids: [String], from address: String) -> Single<Void> {
        let revoking = credentials.revoke { ids.contains($0.id) && Cookie(for: $0.grant) == .signIn }
        guard case .user(let person)? = ids.lazy.compactMap({ self.holder(of: .stored(id: $0)) }).first else {
            return revoking
        }
        return Author(.user(person), at: address, in: audit).recording(revoking) { Deed(.signOut) }
    }

    private func logOut(_ request: Request) -> Single<Response> {
        let ids = keys(in: .signIn, of: request).map(\.credential.id)
        let reply = Response.noContent.with(header: "Set-Cookie", cookieField(.signIn, keeping: nil, for: request))
        return signOut(ids, from: address(of: request)).map { reply }.explainingStoreErrors()
    }
}
