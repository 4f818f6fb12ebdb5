import Glibc
import VitrineConfig
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Reshapes a value with the `jq` program. As a child it can be stopped, whereas libjq would take the server with it.
package struct JQFilter {
    private static let memoryLimit = 512 << 20

    private let text: String
    /// Those that give it the board's variables.
    private let arguments: [String]

    /// A variable is one of jq's own, so no value is ever part of the filter.
    fileprivate init(_ template: Template) throws(ConfigFault) {
        text = try template.filled { name, value, before in
            guard Self.endsInString(before) else { return "$\(name)" }
            return value.isList ? #"\($\#(name) | join(","))"# : #"\($\#(name))"#
        }
        arguments = template.used.flatMap { ["--argjson", $0, $1.json.text] }
    }

    /// A string may hold code, which may hold strings.
    private static func endsInString(_ filter: String) -> Bool {
        var (open, isEscaped) = ([Unicode.Scalar](), false)
        for scalar in filter.unicodeScalars {
            switch (open.last, scalar) {
            case ("\"", "(") where isEscaped: open.append(scalar)
            case ("\"", "\"") where !isEscaped, ("#", "\n"), ("(", ")"): open.removeLast()
            case ("\"", _), ("#", _): break
            case (_, "\""), (_, "("), (_, "#"): open.append(scalar)
            default: break
            }
            isEscaped = !isEscaped && scalar == "\\"
        }
        return open.last == "\""
    }

    /// The filter's one output, or a list if it has none or several.
    package func apply(to value: JSON, in context: SourceContext) -> Single<JSON> {
        let searchPath = context.services.environment["PATH"] ?? Command.usualPath
        let encoded = context.services.lane.run(isLarge: value.isLarge) {
            (program: try Self.program(in: searchPath), input: value.bytes)
        }
        return encoded.flatMap { program, input in
            // It is for strflocaltime and its kin.
            let zone = context.services.timezone() ?? context.services.environment["TZ"]
            // The space keeps a filter such as `-.a` from being read as options; jq 1.6 has no other way.
            let command = Command(
                arguments: [program, "--compact-output"] + arguments + [" " + text],
                environment: zone.map { ["TZ": $0] } ?? [:],
                input: input, timeout: context.timeout, memoryLimit: Self.memoryLimit)
            return context.waitFor(context.services.loop.execute(command), through: context.services.gates.filters)
                .catch { .error($0 is CommandError ? Self.failure(of: $0) : $0) }
        }
        .flatMap { result in context.offload(size: result.output.count) { try Self.value(of: result) } }
    }

    private static func program(in searchPath: String) throws -> String {
        let candidates = [Bundled.jq].compactMap(\.self) + searchPath.split(separator: ":").map { "\($0)/jq" }
        guard let program = candidates.first(where: { access($0, X_OK) == 0 }) else {
            throw SourceError("The \"jq\" key needs the jq program, which is not in the server's PATH. Install jq.")
        }
        return program
    }

    private static func value(of result: CommandResult) throws -> JSON {
        guard result.succeeded else { throw failure(of: result) }
        do {
            let outputs = try result.output.split(separator: UInt8(ascii: "\n")).map { try JSON(parsing: Array($0)) }
            return outputs.count == 1 ? outputs[0] : .array(outputs)
        } catch let error as JSONSyntaxError {
            throw SourceError("The jq filter's output cannot be used: \(error.cause).")
        }
    }

    private static func failure(of result: CommandResult) -> SourceError {
        let lines = result.errorLines
        if lines.contains(where: { $0.contains("cannot allocate memory") }) {
            return SourceError("The jq filter needs more than \(memoryLimit.bytesInWords) of memory and was stopped.")
        }
        guard let complaint = lines.first(where: { $0.hasPrefix("jq: error") }) else {
            return SourceError("The jq filter \(result.endingInWords).")
        }
        // The line reads `jq: error: CAUSE` or `jq: error (at <stdin>:0): CAUSE`, with asides that would mislead here.
        let cause = complaint.split(separator: ": ", maxSplits: 2).last ?? ""
        let plain = cause.replacing(" (Unix shell quoting issues?)", with: "").replacing(
            " at <top-level>,", with: " at")
        return SourceError("The jq filter failed: \(plain.hasSuffix(":") ? plain.dropLast() : plain).")
    }

    private static func failure(of error: any Error) -> SourceError {
        SourceError("\(error)".replacing("The program", with: "The jq filter"))
    }
}

extension ConfigValue where Value == JQFilter? {
    static var jqFilter: Self {
        ConfigValue<Template>.template(hasOwnDollars: true).map(placeholder: nil) { try JQFilter($0) }
    }
}
