import VitrineFlow
import VitrineHTTP
import VitrineSupport

/// Says why a trip to the issuer has not ended in a sign-in. It is no scene, since its status must say so too.
struct RefusalPage {
    private let status: Int
    private let sentence: String
    private let basePath: String
    private let next: Route

    init(_ error: any Error, basePath: String, next: Route) {
        (self.basePath, self.next) = (basePath, next)
        (status, sentence) =
            switch error {
            case let refusal as HTTPError: (refusal.status, refusal.message)
            case IssuerFailure.unreachable(let sentence): (502, sentence)
            case is IssuerFailure, is NotAdmitted: (403, "\(error)")
            default: (503, "The sign-in could not be kept: \(error).")
            }
    }

    var response: Response {
        let again = Route(path: ["login"], query: ["next": next.description]).description.dropFirst()
        let html = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="color-scheme" content="light dark">
            <title>Not signed in</title>
            <base href="\(basePath)/">
            <link rel="icon" href="assets/runtime/icon.svg">
            <link rel="stylesheet" href="assets/runtime/styles.css">
            <link rel="stylesheet" href="assets/access/styles.css">
            <main class="login card">
            <img class="logo" src="assets/runtime/icon.svg" alt="">
            <h1>Not signed in</h1>
            <p role="alert">\(sentence.escapedForMarkup)</p>
            <a class="button primary" href="\(String(again).escapedForMarkup)">Try again</a>
            </main>
            """
        let headers: Headers = [
            "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store", "Referrer-Policy": "no-referrer",
            "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; frame-ancestors 'none'",
        ]
        return Response(status: status, headers: headers, body: Array(html.utf8))
    }
}
