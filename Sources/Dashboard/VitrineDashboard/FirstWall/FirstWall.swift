import FoundationEssentials
import Glibc
import VitrineConfig
import VitrineFormats
import VitrineGrafana
import VitrineSources
import VitrineSupport

/// The configuration that `vitrine init` makes from what the user has.
struct FirstWall {
    private static let heading = """
        # Vitrine's configuration. Save it, and open pages follow within two seconds.
        # `vitrine check --try` validates it, and tries its sources.

        """

    private let invocation: Invocation
    private let directory: String
    private var (targets, sheets, dashboards) = ([CheckTarget](), [String](), [String]())

    init(at path: String, _ invocation: Invocation) throws {
        self.invocation = invocation
        directory = URL(filePath: path).absoluteURL.standardized.deletingLastPathComponent().path
        dashboards = invocation.values(of: .grafana)
        for operand in invocation.operands {
            var isFolder = false
            if FileManager.default.fileExists(atPath: operand, isDirectory: &isFolder) {
                if isFolder { dashboards.append(operand) } else { sheets.append(operand) }
            } else if let target = CheckTarget(operand) {
                targets.append(target)
            } else {
                throw Failure(
                    "\(Suggestion.quoted(operand)) is neither a file nor an address; "
                        + "write a site as https://example.com, and a port as HOST:PORT.")
            }
        }
    }

    /// Nil if there is nothing to start from. What is left out is said on standard error.
    func text() throws -> String? {
        var wall = WallDraft()
        if !targets.isEmpty { wall.addChecks(of: targets) }
        for sheet in sheets { try add(sheet, to: &wall) }
        if !dashboards.isEmpty {
            guard let url = invocation[.prometheus] else {
                throw UsageError("say which server the dashboards ask, with --prometheus URL.")
            }
            wall.grafana = ["prometheus": ["url": url] as DraftKeys, "dashboards": dashboards.map(pathInFile)]
        } else if let url = invocation[.prometheus] {
            let survey = try read(PrometheusBoards.survey(of: url), called: "Prometheus").reading
            try PrometheusBoards(url: url, survey: survey.value ?? .null).add(to: &wall)
        }
        guard !wall.isEmpty else { return nil }
        try load(wall.yaml).printReport()
        return Self.heading + wall.yaml
    }

    private func add(_ sheet: String, to wall: inout WallDraft) throws {
        let source: DraftKeys = ["type": "file", "path": pathInFile(sheet)]
        let (reading, zone) = try read(source, called: sheet)
        guard let rows = reading.value?.array, rows.first?.object != nil else {
            let advice = sheet.hasSuffix(".json") ? " If it is a Grafana dashboard, name it with --grafana." : ""
            throw Failure("\(sheet) has no rows under a header.\(advice)")
        }
        let board = SheetBoard(Records(rows, notations: reading.notations, zone: zone))
        board.add(to: &wall, named: URL(filePath: sheet).deletingPathExtension().lastPathComponent, source: source)
        for doubt in board.doubts {
            Console.print("\(sheet): a column is only in the table: \(doubt)", to: STDERR_FILENO)
        }
    }

    /// As the server will read it.
    private func read(_ source: DraftKeys, called name: String) throws -> (reading: Reading, zone: Zone) {
        let probe = ConfigAdditions(["sources": ["probe": source] as DraftKeys]).yaml + "boards: []\n"
        let fetcher = SourceFetcher(try load(probe), invocation)
        do {
            return (try fetcher.loop.wait(for: fetcher.fetch("probe")), fetcher.zone)
        } catch {
            let keys = ConfigAdditions(["source": source]).yaml.stripped
            let advice =
                "\(error)".contains("set \"") ? "\ninit takes no keys, so give a table that one in its \(keys)" : ""
            throw Failure("\(name): \(error)\(advice)")
        }
    }

    /// The lines of a file that is not written would help nobody, so its problems come without them.
    private func load(_ text: String) throws -> LoadedConfiguration {
        let file = ConfigFile(name: ConfigFile.commandLine.name, directory: directory, text: text)
        do {
            return try ConfigurationSource(invocation).load(file, with: invocation.own)
        } catch let errors as ConfigErrors {
            throw Failure(errors.problems.first?.message ?? "\(errors)")
        }
    }

    /// What lies in the file's folder can be moved along with it.
    private func pathInFile(_ path: String) -> String {
        let whole = URL(filePath: path).absoluteURL.standardized.path
        return whole == directory ? "." : String(whole.trimmingPrefix(directory + "/"))
    }
}
