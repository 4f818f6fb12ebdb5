/// The memory that all unfinished requests share. Each is limited, but thousands of them at once would not be.
struct RequestAllowance {
    static var refusal: Response {
        Response.error(503, "The server is receiving too many large requests at once. Try again shortly.")
            .with(header: "Retry-After", "5")
    }

    private static let total = 128 << 20
    /// So that pages and their Inputs get through, whatever others are sending.
    private static let alwaysAllowed = 8 << 10

    private var used = 0

    mutating func replace(_ old: Int, with new: Int) {
        used += new - old
    }

    func allows(_ held: Int) -> Bool { held <= Self.alwaysAllowed || used <= Self.total }
}
